// From a path of the core's, as `xlink get` takes it, to the place in the editor.

import type { Line, Text } from "@codemirror/state";
import type { Database } from "../../model/database.ts";
import type { Entry } from "../../model/entry.ts";
import type { Position, TextDocument } from "../../model/text-document.ts";
import { toast } from "../../ui/notices.tsx";
import { showEntry } from "./load-entry.ts";

const STEP = /(^|[/:])((?:"(?:[^"\\]|\\.)*"|::|[^/:"])+)/g;

/** Opens a file at a path, and selects `sought` if that is there. */
export async function showPlace(entry: Entry, path: string, sought = ""): Promise<void> {
  const content = await showEntry(entry);
  if (path === "" || entry.project.inView !== entry) return;
  if (content?.kind === "database") await showInDatabase(entry, content, path, sought);
  if (content?.kind !== "text") return;
  const { revision } = content;
  const place = await placeInText(content, path, sought);
  if (revision === content.revision && entry.project.inView === entry) content.show(place);
}

async function showInDatabase(entry: Entry, file: Database, path: string, sought: string) {
  const [step = ""] = path.match(STEP) ?? [];
  const name = step.replace(/^"|"$/g, "").replace(/\\(.)/g, "$1");
  const page = step.startsWith("@") ? (file.pages.definesId ?? null) : await file.findUser(name);
  if (page === null) return toast(`${file.name} has no user “${name}”.`);
  const { text } = await file.buffer(page);
  await entry.project.session.goTo(file, page, placeOnLine(lineInPage(text, path), sought));
}

/** Looks for each step's heading in the block of the one before, and as little deep as it can. */
function lineInPage(text: Text, path: string): Line {
  const [, ...steps] = [...path.matchAll(STEP)].map(([, sign, step = ""]) => ({ sign, step }));
  if (steps[0]?.sign === "/" && !steps[0].step.startsWith("@") && !path.startsWith("@"))
    steps.unshift({ sign: "/", step: "AssetCallTables" });
  let line = text.line(1);
  for (const { step } of steps) {
    const name = step.replace(/^@|^\[|\]$/g, "").replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
    const heading = new RegExp(`(^\\s*|=> |\\[)${name}((\\[\\w+)?\\]? \\{| = )`);
    const outer = line.text.search(/\S/);
    let least = Number.POSITIVE_INFINITY;
    let number = line.number;
    for (const one of number < text.lines ? text.iterLines(number + 1) : []) {
      const depth = one.search(/\S/);
      number += 1;
      if (depth === outer && one[depth] === "}") break;
      if (depth < least && heading.test(one)) [line, least] = [text.line(number), depth];
    }
  }
  return line;
}

async function placeInText(
  document: TextDocument,
  path: string,
  sought: string,
): Promise<Position | undefined> {
  const { text } = document.buffer;
  const number = Number(/^line:(\d+)$/.exec(path)?.[1]);
  if (number <= text.lines) return placeOnLine(text.line(number), sought);
  const whole = document.text();
  if (document.isYaml) {
    const { call } = document.entry.project.session.core;
    const found = await call("finding.placeInYaml", document.path, whole, path);
    return found.ok ? found.value : undefined;
  }
  const label = whole.indexOf(`\n[${path.split(/[/:]/)[0]}]`) + 1;
  const found = whole.slice(label).toLowerCase().indexOf(sought.toLowerCase());
  return placeOnLine(text.lineAt(Math.min(label + Math.max(0, found), text.length)), sought);
}

/** The last on the line, as a value follows its name. */
function placeOnLine({ from, text }: Line, sought: string): Position {
  const at = sought === "" ? -1 : text.toLowerCase().lastIndexOf(sought.toLowerCase());
  if (at >= 0) return { from: from + at, to: from + at + sought.length };
  return { from: from + Math.max(0, text.search(/\S/)) };
}
