import { type Extension, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  keymap,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";
import { paramText } from "../../model/params/resolver.ts";
import type { Session } from "../../model/session.ts";
import type { TextDocument } from "../../model/text-document.ts";
import type { ParamLink } from "../../platform/core/types.ts";
import { followLink } from "./actions.ts";

const PAUSE_MS = 200;

const setLinks = StateEffect.define<DecorationSet>();

const linkField = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (links, { changes, effects }) =>
    effects.find((effect) => effect.is(setLinks))?.value ?? links.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export function linkAt(view: EditorView, position: number): ParamLink | undefined {
  let found: ParamLink | undefined;
  view.state.field(linkField).between(position, position, (_from, _to, { spec }) => {
    found = spec.link as ParamLink;
  });
  return found;
}

/** Underlines the paths in the text. Ctrl+click or F12 opens one. */
export function pathLinks(session: Session, document: TextDocument): Extension {
  function follow(view: EditorView, position: number | null): boolean {
    const link = position === null ? undefined : linkAt(view, position);
    if (link) void followLink(session, document, link);
    return link !== undefined;
  }

  const finder = ViewPlugin.define((view) => {
    let live = true;
    let timer = setTimeout(find, 0);

    async function find(): Promise<void> {
      const { doc } = view.state;
      const file = paramText(document, doc.toString());
      const links = await session.core.call("params.links", file);
      if (!live || view.state.doc !== doc) return;
      const marks = links.map(({ from, to, ...link }) =>
        Decoration.mark({ class: "cm-path", link }).range(from, to),
      );
      view.dispatch({ effects: setLinks.of(Decoration.set(marks, true)) });
    }

    return {
      update({ docChanged }: ViewUpdate) {
        if (!docChanged) return;
        clearTimeout(timer);
        timer = setTimeout(find, PAUSE_MS);
      },
      destroy() {
        live = false;
        clearTimeout(timer);
      },
    };
  });

  return [
    linkField,
    finder,
    keymap.of([{ key: "F12", run: (view) => follow(view, view.state.selection.main.head) }]),
    EditorView.domEventHandlers({
      mousedown: (event, view) =>
        (event.ctrlKey || event.metaKey) &&
        event.button === 0 &&
        follow(view, view.posAtCoords(event)),
    }),
  ];
}
