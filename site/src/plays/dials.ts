import type { Dial } from "../../../wasm/src/plays.ts";
import { button, h } from "../ui/dom.ts";
import type { Settings } from "./settings.ts";

const ANY = "any";
const OTHER = "(another)";

/** A control for each property and slot that the user depends on. */
export function createDials(changed: () => void): {
  element: HTMLElement;
  show(dials: Dial[], settings: Settings): void;
} {
  const body = h("div", { class: "plays-dials" });
  const summary = h("summary");
  const element = h("details", { class: "plays-settings", hidden: true }, summary, body);
  let shown: { signature: string; settings: Settings } | undefined;

  function fill(dials: Dial[], settings: Settings): void {
    const reset = (): void => {
      settings.now.clear();
      settings.before.clear();
      settings.loops.clear();
      fill(dials, settings);
      summary.focus();
      changed();
    };
    body.replaceChildren(
      button({ class: "link" }, reset, "Unset all"),
      h("span", { class: "caption" }, "Now"),
      h("span", { class: "caption", title: "What it was a moment ago, for triggers" }, "Before"),
      ...dials.flatMap((dial) => [
        h("span", { class: "label", title: dial.property }, dial.name),
        control(dial, dial.property, settings.now, changed),
        control(dial, `${dial.property} before`, settings.before, changed),
      ]),
    );
  }

  return {
    element,
    show(dials, settings) {
      element.hidden = dials.length === 0;
      summary.textContent = `Set properties and actions (${settings.now.size} of ${dials.length})`;
      // Rebuilding would take the focus from whoever is typing in one.
      const signature = JSON.stringify(dials);
      if (shown?.signature !== signature || shown.settings !== settings) fill(dials, settings);
      shown = { signature, settings };
    },
  };
}

function control(
  dial: Dial,
  label: string,
  values: Map<string, string>,
  changed: () => void,
): HTMLElement {
  const store = (value: string | undefined): void => {
    if (value === undefined) values.delete(dial.property);
    else values.set(dial.property, value);
    changed();
  };
  if (dial.kind === "float" || dial.kind === "int") {
    const [least, greatest] = [dial.values[0], dial.values.at(-1)];
    const input = h("input", {
      type: "number",
      step: dial.kind === "int" ? 1 : "any",
      "aria-label": label,
      placeholder: ANY,
      title:
        least && `What plays changes ${least === greatest ? "at" : `from ${least} to`} ${greatest}`,
      value: values.get(dial.property),
    });
    input.addEventListener("input", () => store(input.value || undefined));
    return input;
  }
  const choices = dial.kind === "bool" ? ["true", "false"] : [...dial.values, OTHER];
  const select = h(
    "select",
    { "aria-label": label },
    h("option", {}, ANY),
    ...choices.map((name) => h("option", { selected: name === values.get(dial.property) }, name)),
  );
  select.addEventListener("change", () => store(choices[select.selectedIndex - 1]));
  return select;
}
