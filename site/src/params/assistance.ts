import { autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import { describeShortcut } from "../commands/keys.ts";
import type { DocumentContext } from "../packs/seam.ts";
import { h } from "../ui/dom.ts";
import { linkAt, pathLinks } from "./links.ts";
import { paramText, type Resolver } from "./resolver.ts";

/** Completion, hover and links for the text of a parameter file. */
export function assistance(resolver: Resolver, document: DocumentContext): Extension {
  const complete: CompletionSource = async (context) => {
    if (!context.explicit && !context.matchBefore(/[A-Za-z$_][\w$]*|: /)) return null;
    const file = paramText(document, context.state.doc.toString());
    const found = await resolver.ask(document.pack, (call) =>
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
        apply: text,
        type: isKey ? "property" : "enum",
      })),
    };
  };

  const hover = hoverTooltip(
    async (view, position) => {
      // The view may show another file by the time that the core answers.
      const isLink = linkAt(view, position) !== undefined;
      const file = paramText(document, view.state.doc.toString());
      const found = await resolver.ask(document.pack, (call) =>
        call("params.hover", file, position),
      );
      const help = found.ok ? found.value : null;
      if (!help && !isLink) return null;
      const dom = h(
        "div",
        { class: "param-hover" },
        help !== null && h("code", {}, help.title),
        ...(help?.lines ?? []).map((line) => h("p", {}, line)),
        isLink && h("p", { class: "muted" }, `${describeShortcut("Mod+click")} or F12 opens it.`),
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
    pathLinks(resolver, document),
    hover,
    autocompletion({ override: [complete], icons: false }),
  ];
}
