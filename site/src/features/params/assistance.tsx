import {
  autocompletion,
  type Completion,
  type CompletionSource,
  insertCompletionText,
} from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import { paramText } from "../../model/params/resolver.ts";
import type { Session } from "../../model/session.ts";
import type { TextDocument } from "../../model/text-document.ts";
import { describeShortcut } from "../../ui/keys.ts";
import { toElement } from "../../ui/rendering.ts";
import { linkAt, pathLinks } from "./links.ts";

/** Selects the value that comes with a key, so that typing replaces it. */
function insertKey(text: string): Completion["apply"] {
  const value = /: (?:!\w+ )?(.+)$/.exec(text)?.[1];
  return value === undefined
    ? text
    : (view, _completion, from, to) => {
        const head = from + text.length;
        const selection = { anchor: head - value.length, head };
        view.dispatch({ ...insertCompletionText(view.state, text, from, to), selection });
      };
}

/** Completion, hover and links for the text of a parameter file. */
export function paramAssistance(session: Session, document: TextDocument): Extension {
  const complete: CompletionSource = async (context) => {
    if (!context.explicit && !context.matchBefore(/[A-Za-z$_][\w$]*|: /)) return null;
    const file = paramText(document, context.state.doc.toString());
    const found = await session.params.ask(document.pack, (call) =>
      call("params.complete", file, context.pos),
    );
    if (!found.ok || found.value.options.length === 0) return null;
    const { from, to, options } = found.value;
    return {
      from,
      to,
      validFor: /^[\w$]*$/,
      options: options.map(({ label, detail, text, isKey }) => ({
        label,
        detail,
        apply: isKey ? insertKey(text) : text,
        type: isKey ? "property" : "enum",
      })),
    };
  };

  const hover = hoverTooltip(
    async (view, position) => {
      // The view may show another file by the time that the core answers.
      const isLink = linkAt(view, position) !== undefined;
      const file = paramText(document, view.state.doc.toString());
      const found = await session.params.ask(document.pack, (call) =>
        call("params.hover", file, position),
      );
      const help = found.ok ? found.value : null;
      if (!help && !isLink) return null;
      const dom = toElement(
        <div class="param-hover">
          {help && <code>{help.title}</code>}
          {help?.lines.map((line) => (
            <p>{line}</p>
          ))}
          {isLink && <p class="muted">{describeShortcut("Mod+click")} or F12 opens it.</p>}
        </div>,
      );
      return {
        pos: help?.from ?? position,
        end: help?.to ?? position,
        above: true,
        create: () => ({ dom }),
      };
    },
    { hideOnChange: true },
  );

  return [
    pathLinks(session, document),
    hover,
    autocompletion({ override: [complete], icons: false }),
  ];
}
