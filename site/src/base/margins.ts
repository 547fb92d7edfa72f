/** Drops the empty lines around a text, and the indentation that all of its lines share. */
export function withoutMargins(text: string): string {
  const lines = text.trimEnd().split("\n");
  const indents = lines.map((line) => line.search(/[^ \t]/));
  const common = indents.reduce((least, one) => (one < 0 ? least : Math.min(least, one)), Infinity);
  const first = indents.findIndex((indent) => indent >= 0);
  return lines
    .slice(first)
    .map((line) => line.slice(common))
    .join("\n");
}
