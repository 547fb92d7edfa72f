import { StreamLanguage, type StringStream } from "@codemirror/language";
import { tags } from "@lezer/highlight";

const WORD = /^[^\s"=!<>(){}[\]@,#:]+/;
const STRING = /^"(?:[^"\\]|\\.?)*"?/;
const GUID = /^0x[\da-f]{8}$/i;
const NUMBER = /^(?:0x[\da-f]+|0b[01]+|[+-]?(?:(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|inf|nan))$/i;

const SECTIONS = new Set(
  `Metadata ParamDefines Users SystemUserParams CustomUserParams SystemAssetParams
  CustomAssetParams TriggerParams UserParams LocalProperties ActionSlots Properties AlwaysTriggers
  AssetCallTables Cases Children`.split(/\s+/),
);
const KEYWORDS = new Set(
  `if Asset Switch Random RandomNoRepeat Blend BlendBy Sequence Grid Jump RANDOM CURVE ARRANGE
  Local Global ActionSlot _`.split(/\s+/),
);

function token(stream: StringStream): string | null {
  if (stream.eatSpace()) return null;
  if (stream.match(/^(?:#.*|={3,})/)) return "comment";
  if (stream.match(STRING)) return "string";
  if (stream.match(/^(?:@\w+|<(?:value|action|null|custom)>)/)) return "keyword";
  if (stream.match(WORD)) return wordStyle(stream);
  stream.next();
  return "punctuation";
}

function wordStyle(stream: StringStream): string | null {
  const word = stream.current();
  if (stream.peek() === "[") return "labelName";
  if (GUID.test(word)) return "guid";
  if (NUMBER.test(word) || word === "true" || word === "false") return "number";
  if (stream.match(/^\s*(?:=(?![=>])|:(?!:))/, false)) return "propertyName";
  if (SECTIONS.has(word)) return "heading";
  return KEYWORDS.has(word) ? "keyword" : null;
}

export const xlinkLanguage = StreamLanguage.define({
  name: "xlink",
  token,
  tokenTable: { guid: tags.meta },
  languageData: {
    commentTokens: { line: "#" },
    indentOnInput: /^\s*\}$/,
    closeBrackets: { brackets: ["(", "[", "{", '"'] },
  },
});

/** A line without its comment. */
export function code(line: string): string {
  return /^(?:[^"#]|"(?:[^"\\]|\\.?)*"?)*/.exec(line)?.[0] ?? line;
}
