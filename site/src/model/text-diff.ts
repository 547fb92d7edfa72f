import { ChangeSet, Text } from "@codemirror/state";

interface Change {
  from: number;
  to: number;
  insert: string;
}

/** Leaving alone what has not changed keeps the cursor and the folds in place. */
export function smallestChange(before: string, after: string): ChangeSet {
  const whole = trim(before, after, 0);
  const oldLines = before.slice(whole.from, whole.to).split("\n");
  const newLines = whole.insert.split("\n");
  const changes =
    oldLines.length === newLines.length ? byLine(oldLines, newLines, whole.from) : [whole];
  const specs = changes.map((change) => ({
    ...change,
    insert: Text.of(change.insert.split("\n")),
  }));
  return ChangeSet.of(specs, before.length);
}

function byLine(oldLines: string[], newLines: string[], start: number): Change[] {
  const changes: Change[] = [];
  let offset = start;
  for (const [index, line] of oldLines.entries()) {
    const wanted = newLines[index] ?? "";
    if (line !== wanted) changes.push(trim(line, wanted, offset));
    offset += line.length + 1;
  }
  return changes;
}

/** What lies between the common start and the common end. */
function trim(before: string, after: string, offset: number): Change {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start += 1;
  let end = 0;
  while (end < shorter - start && before.at(-1 - end) === after.at(-1 - end)) end += 1;
  const insert = after.slice(start, after.length - end);
  return { from: offset + start, to: offset + before.length - end, insert };
}
