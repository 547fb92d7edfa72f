import { type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { GutterMarker, gutterLineClass, ViewPlugin } from "@codemirror/view";
import { effect } from "@preact/signals";
import { baselineText } from "../../model/baseline-text.ts";
import type { Document } from "../../model/content.ts";
import { stringOf } from "../../model/long-text.ts";
import { modChangesOf } from "../../model/mod-changes.ts";
import type { PageBuffer } from "../../model/page-buffer.ts";
import type { Session } from "../../model/session.ts";
import type { DifferingLines } from "../../platform/core/types.ts";

/** A file that differs throughout gains nothing from more. */
const MOST_MARKED = 20_000;

class Mark extends GutterMarker {
  constructor(kind: string) {
    super();
    this.elementClass = `line-${kind}`;
  }
}

const MARKS = { add: new Mark("add"), set: new Mark("set"), remove: new Mark("remove") };
const setMarks = StateEffect.define<RangeSet<GutterMarker>>();
const marks = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty,
  update: (old, { effects, changes }) =>
    effects.find((one) => one.is(setMarks))?.value ?? old.map(changes),
  provide: (field) => gutterLineClass.from(field),
});

async function differingLines(
  session: Session,
  document: Document,
  buffer: PageBuffer,
): Promise<DifferingLines[]> {
  const now = stringOf(buffer.text);
  const before = await baselineText(document, buffer);
  return before === now ? [] : session.core.call("packs.differingLines", before, now);
}

/** Marks the lines that differ from the game's, whenever the list of changes is new. */
export function changeGutter(session: Session, document: Document, buffer: PageBuffer): Extension {
  const project = document.entry?.project;
  if (!project) return [];
  const follow = ViewPlugin.define((view) => {
    let isShown = true;
    async function mark(): Promise<void> {
      const { doc } = view.state;
      const runs = await differingLines(session, document, buffer);
      if (!isShown || view.state.doc !== doc) return;
      const ranges = [];
      for (const { line, added, removed } of runs) {
        const kind = added === 0 ? "remove" : removed === 0 ? "add" : "set";
        for (let at = line; at < line + (added || 1) && ranges.length < MOST_MARKED; at += 1)
          ranges.push(MARKS[kind].range(doc.line(Math.min(at, doc.lines)).from));
      }
      if (ranges.length > 0 || view.state.field(marks).size > 0)
        view.dispatch({ effects: setMarks.of(RangeSet.of(ranges)) });
    }
    const stop = effect(() => {
      const timer = modChangesOf(project).list.value && setTimeout(mark);
      return () => clearTimeout(timer);
    });
    return {
      destroy() {
        isShown = false;
        stop();
      },
    };
  });
  return [marks, follow];
}
