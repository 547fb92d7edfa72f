import { foldService } from "@codemirror/language";
import type { Extension, Line, Text } from "@codemirror/state";

function isItem(line: string): boolean {
  return /^\s*-(\s|$)/.test(line);
}

/** The end of each line under a heading. A list may stand under its key without more indentation. */
function* endsUnder(text: Text, heading: Line): Generator<number, undefined> {
  const depth = heading.text.search(/\S/);
  const ownsItems = !isItem(heading.text);
  let end = heading.to;
  for (const line of text.iterLines(heading.number + 1)) {
    end += 1 + line.length;
    const indent = line.search(/\S/);
    if (indent > depth || (indent === depth && ownsItems && isItem(line))) yield end;
    else if (indent >= 0 && line[indent] !== "#") return;
  }
}

export const yamlFolding: Extension = foldService.of(({ doc }, lineStart, lineEnd) => {
  const heading = doc.lineAt(lineStart);
  if (!/^\s*[^\s#]/.test(heading.text) || heading.number === doc.lines) return null;
  const ends = endsUnder(doc, heading);
  const first = ends.next().value;
  if (first === undefined) return null;
  let last = first;
  // The gutter asks after every keystroke, but only whether there is a range, which may be huge.
  return {
    from: lineEnd,
    get to() {
      for (const end of ends) last = end;
      return last;
    },
  };
});
