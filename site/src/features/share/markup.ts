import type { Snippet } from "../../platform/core/types.ts";
import { LINK_PREFIX } from "./link.ts";
import type { Theme } from "./options.ts";

export interface Look {
  editable: boolean;
  theme: Theme;
  /** In pixels. */
  height: number | undefined;
}

type Attributes = Record<string, string | number | boolean | undefined>;

const SANDBOX = "allow-scripts allow-same-origin allow-downloads";
const USUAL_FRAME_HEIGHT = 480;

/** Empty lines are kept out, as Markdown would end the element at one. */
function escaped(text: string, quotes: boolean): string {
  const entities: Record<string, string> = {
    "&": "&amp;",
    "<": "&lt;",
    '"': "&quot;",
    "\n": "&#10;",
  };
  return text.replace(
    quotes ? /[&<"\n]/g : /[&<]|\n(?=[ \t]*\n)/g,
    (character) => entities[character] ?? character,
  );
}

function startTag(name: string, attributes: Attributes): string {
  const written = Object.entries(attributes).flatMap(([key, value]) => {
    if (value === undefined || value === false) return [];
    return value === true ? key : `${key}="${escaped(String(value), true)}"`;
  });
  return `<${[name, ...written].join(" ")}>`;
}

/** `site` ends in a slash. */
export function linkTo(site: string, code: string): string {
  return site + LINK_PREFIX + code;
}

/** A call of the template that the manual gives. */
export function wikiTemplate(code: string, label: string): string {
  const plain = label.replace(/[^\p{L}\p{N} _./-]/gu, (sign) => `&#${sign.codePointAt(0)};`);
  return `{{Linkwright|${code}|${plain}}}`;
}

/** Without a code, the frame is the box that converts files. */
export function frameMarkup(site: string, code: string | undefined, look: Look): string {
  const query = new URLSearchParams();
  if (!code || look.editable) query.set("mode", code ? "edit" : "convert");
  if (look.theme !== "auto") query.set("theme", look.theme);
  const src = `${site}embed.html${query.size > 0 ? `?${query}` : ""}${code ? LINK_PREFIX + code : ""}`;
  const height = look.height ?? USUAL_FRAME_HEIGHT;
  const attributes = { title: "Linkwright", width: "100%", height, loading: "lazy" };
  return `${startTag("iframe", { ...attributes, frameborder: 0, sandbox: SANDBOX, src })}</iframe>`;
}

export function elementMarkup(site: string, snippet: Snippet, look: Look): string {
  const { text, language, defines, ...facts } = snippet;
  const start = startTag("linkwright-editor", {
    language: language === "xlink" ? undefined : language,
    ...facts,
    editable: look.editable,
    theme: look.theme === "auto" ? undefined : look.theme,
    height: look.height,
    defines: defines?.trim().replace(/\n\s*/g, " "),
  });
  // Markdown would put a bare element of ours in a paragraph, which the <pre> then ends.
  return [
    `${startTag("script", { src: `${site}embed.js`, defer: true })}</script>`,
    `<div>${start}`,
    `<pre>\n${escaped(text.trimEnd(), false)}\n</pre>`,
    "</linkwright-editor></div>",
  ].join("\n");
}
