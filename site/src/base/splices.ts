export interface Splice {
  from: number;
  to: number;
  insert: string;
}

/** Leaving alone what has not changed keeps the cursor and the folds in place. */
export function splicesBetween(before: string, after: string): Splice[] {
  const whole = trim(before, after, 0);
  const oldLines = before.slice(whole.from, whole.to).split("\n");
  const newLines = whole.insert.split("\n");
  return oldLines.length === newLines.length ? byLine(oldLines, newLines, whole.from) : [whole];
}

function byLine(oldLines: string[], newLines: string[], start: number): Splice[] {
  const changes: Splice[] = [];
  let offset = start;
  for (const [index, line] of oldLines.entries()) {
    const wanted = newLines[index] ?? "";
    if (line !== wanted) changes.push(trim(line, wanted, offset));
    offset += line.length + 1;
  }
  return changes;
}

/** What lies between the common start and the common end. */
function trim(before: string, after: string, offset: number): Splice {
  const shorter = Math.min(before.length, after.length);
  const start = commonLength(
    shorter,
    (from, to) => before.slice(from, to) === after.slice(from, to),
  );
  const fromEnd = (text: string, from: number, to: number): string =>
    text.slice(text.length - to, text.length - from);
  const end = commonLength(
    shorter - start,
    (from, to) => fromEnd(before, from, to) === fromEnd(after, from, to),
  );
  const insert = after.slice(start, after.length - end);
  return { from: offset + start, to: offset + before.length - end, insert };
}

/** A replacement can touch tens of megabytes, and whole slices compare far faster than characters. */
function commonLength(most: number, same: (from: number, to: number) => boolean): number {
  let length = 0;
  for (const step of [4096, 64, 1]) {
    while (length + step <= most && same(length, length + step)) length += step;
  }
  return length;
}
