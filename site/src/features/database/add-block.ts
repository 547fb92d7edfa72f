// Only finds a place and opens a line there. What can go on that line is the core's to say.

import { startCompletion } from "@codemirror/autocomplete";
import type { EditorView } from "@codemirror/view";
import type { Location } from "../../model/navigation.ts";
import type { OutlineItem } from "../../platform/core/types.ts";
import { toast } from "../../ui/notices.tsx";
import { bestMatches, quickPick } from "../../ui/quick-pick.tsx";
import { type Outline, outlineOf, trailTo } from "./outline.ts";

const TABLES = "AssetCallTables";
const TRIGGER_SECTIONS = ["ActionSlots", "Properties", "AlwaysTriggers"];
const STEP = "  ";

/** Opens a line at the end of the block that closes at `end`, perhaps in a new section. */
function openLine(view: EditorView, end: number, section?: string): void {
  const { doc } = view.state;
  if (doc.sliceString(end - 1, end) !== "}") {
    toast("This block has no closing brace. Mend or format the page first.", { tone: "warning" });
    return;
  }
  const line = doc.lineAt(end - 1);
  const indent = /^\s*/.exec(line.text)?.[0] ?? "";
  const alone = line.from + indent.length === end - 1;
  const inner = indent + STEP;
  const before = (alone ? STEP : `\n${inner}`) + (section ? `${section} {\n${inner}${STEP}` : "");
  const after = `${section ? `\n${inner}}` : ""}\n${indent}`;
  view.dispatch({
    changes: { from: end - 1, insert: before + after },
    selection: { anchor: end - 1 + before.length },
    scrollIntoView: true,
  });
  view.focus();
  startCompletion(view);
}

function addTo(view: EditorView, { mark, items }: Outline, place: OutlineItem | string): void {
  if (!mark.current || mark.file.shown !== mark.buffer) return;
  const item =
    typeof place === "string"
      ? items.find(({ kind, title }) => kind === "section" && title === place)
      : place;
  if (item) openLine(view, item.to);
  else openLine(view, view.state.doc.toString().trimEnd().length, String(place));
}

export async function addTable(here: Location, view: EditorView): Promise<void> {
  addTo(view, await outlineOf(here), TABLES);
}

export async function addTrigger(here: Location, view: EditorView): Promise<void> {
  const outline = await outlineOf(here);
  const { items } = outline;
  const places = items.flatMap((item) => {
    const run = (): void => addTo(view, outline, item);
    const { kind, title } = item;
    if (kind === "slot") return [{ label: `A new action in the slot ${title}`, run }];
    if (kind === "action") {
      const slot = trailTo(items, item.from).find((outer) => outer.kind === "slot");
      return [{ label: `On the action ${title}`, detail: slot?.title, run }];
    }
    const section = trailTo(items, item.from)[0]?.title ?? "";
    const watched = kind === "property" && TRIGGER_SECTIONS.includes(section);
    return watched ? [{ label: `On the property ${title}`, run }] : [];
  });
  const labels = ["A new action slot", "A new property to watch", "Always, without being asked"];
  const fresh = TRIGGER_SECTIONS.map((section, index) => ({
    label: labels[index] ?? section,
    detail: section,
    run: () => addTo(view, outline, section),
  }));
  quickPick({
    label: "New trigger",
    placeholder: "When should it play?",
    choices: (typed) => bestMatches([...places, ...fresh], typed, ({ label }) => label),
  });
}
