// No binary holds comments, so downloading one does not make them safe.
import type { Text } from "@codemirror/state";

/** Gives the comment that a line ends in, or "". */
export type CommentOf = (line: string) => string;

export const xlinkComment: CommentOf = (line) =>
  /^(?:[^"#]|"(?:[^"\\]|\\.)*")*(#.*)/.exec(line)?.[1] ?? "";

export const yamlComment: CommentOf = (line) =>
  /(?:^|\s)(#.*)/.exec(line.replace(/(?<!\w)(?:"(?:[^"\\]|\\.)*"|'[^']*')/g, "x"))?.[1] ?? "";

/** Whether `text` has a comment that `other` lacks. */
export function hasOtherComments(text: Text, other: Text | null, commentOf: CommentOf): boolean {
  const commentsIn = (one: Text | null): string[] =>
    (one?.toJSON() ?? []).flatMap((line) => (line.includes("#") && commentOf(line)) || []);
  const known = new Set(commentsIn(other));
  return commentsIn(text).some((comment) => !known.has(comment));
}
