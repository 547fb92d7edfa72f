import { StreamLanguage, type StringStream } from "@codemirror/language";

interface State {
  /** How many brackets are open. */
  flow: number;
}

const QUOTED = /^(?:"(?:[^"\\]|\\.?)*"?|'(?:[^']|'')*'?)/;
const PLAIN = /^(?:[^\s:]|:(?=\S)| +(?=[^\s#:]))+/;
const PLAIN_IN_FLOW = /^(?:[^\s:,[\]{}]|:(?=[^\s,[\]{}])| +(?=[^\s#:,[\]{}]))+/;
const NUMBER =
  /^(?:[+-]?(?:0x[\da-f]+|0o[0-7]+|(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?|\.inf)|\.nan|true|false|null|~)$/i;

function token(stream: StringStream, state: State): string | null {
  // An unclosed bracket must not miscolour the rest of the file.
  if (stream.sol() && /^\w/.test(stream.string)) state.flow = 0;
  if (stream.eatSpace()) return null;
  if (stream.match(/^#.*/)) return "comment";
  if (stream.match(/^[!&*][^\s,[\]{}]*/)) return "keyword";
  if (stream.match(/^(?:---|\.\.\.|[-?:]|[|>][-+\d]*)(?=\s|$)/)) return "punctuation";
  if (stream.match(QUOTED)) return stream.match(/^\s*:/, false) ? "propertyName" : "string";
  if (stream.eat(/[[{]/)) {
    state.flow += 1;
  } else if (state.flow > 0 && stream.eat(/[\]}]/)) {
    state.flow -= 1;
  } else if (stream.match(state.flow > 0 ? PLAIN_IN_FLOW : PLAIN)) {
    if (stream.match(/^\s*:/, false)) return "propertyName";
    return NUMBER.test(stream.current()) ? "number" : "string";
  } else {
    stream.next();
  }
  return "punctuation";
}

export const yamlLanguage = StreamLanguage.define<State>({
  name: "yaml",
  startState: () => ({ flow: 0 }),
  token,
});
