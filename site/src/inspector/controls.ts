import { matches } from "../commands/keys.ts";
import { commands } from "../commands/registry.ts";
import type { Field } from "../core/services/assist.ts";
import { h } from "../ui/dom.ts";

type Write = (value: string | null) => void;

const MOST_SUGGESTED = 2000;

let lists = 0;

function common(field: Field, label: string): Record<string, string> {
  return { "aria-label": label, "aria-description": field.help, "data-key": field.id };
}

export function textControl(field: Field, label: string, write: Write): HTMLInputElement {
  const input = h("input", {
    ...common(field, label),
    value: field.value ?? "",
    title: field.value ?? undefined,
    placeholder: field.value === null ? (field.default ?? "") : "",
    spellcheck: "false",
    autocomplete: "off",
    autocapitalize: "off",
  });
  input.addEventListener("change", () => {
    const value = field.type === "string" ? input.value : input.value.trim();
    write(value === "" && field.type !== "string" && field.default !== null ? null : value);
  });
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    const typedIn = input.value !== input.defaultValue;
    if (typedIn && event.key === "Escape") input.value = input.defaultValue;
    // With no typing to take back, it is the last write that is meant.
    else if (!typedIn && matches(event, "Mod+Z")) commands.run("edit.undo");
    else return;
    event.preventDefault();
  });
  return input;
}

/** Fetched when the input first has the focus. */
export function suggestionList(
  input: HTMLInputElement,
  fetch: () => Promise<string[]>,
): HTMLElement {
  const list = h("datalist", { id: `suggestions-${++lists}` });
  async function fill(): Promise<void> {
    const values = (await fetch()).slice(0, MOST_SUGGESTED);
    list.replaceChildren(...values.map((value) => h("option", { value })));
    if (values.length > 0) input.setAttribute("list", list.id);
  }
  input.addEventListener("focus", fill, { once: true });
  return list;
}

export function boolControl(field: Field, label: string, write: Write): HTMLElement {
  const checked = (field.value ?? field.default)?.toLowerCase() === "true";
  const box = h("input", { ...common(field, label), type: "checkbox", checked });
  box.addEventListener("change", () => write(String(box.checked)));
  return h("label", { class: "check" }, box, h("span", { "aria-hidden": true }, String(checked)));
}

export function choiceControl(field: Field, label: string, write: Write): HTMLElement {
  const held = field.value ?? field.default;
  const chosen =
    field.options.find(({ active }) => active) ?? field.options.find(({ value }) => value === held);
  const select = h(
    "select",
    common(field, label),
    !chosen && h("option", { disabled: true, selected: true }, held ?? ""),
    ...field.options.map((option) =>
      h(
        "option",
        { value: option.value, title: option.help, selected: option === chosen },
        option.name || option.value,
      ),
    ),
  );
  select.addEventListener("change", () => write(select.value));
  return select;
}

export function flagBoxes(field: Field, label: string, write: Write): HTMLElement {
  const group = h("div", { class: "flags", role: "group", "aria-label": `Bits of ${label}` });
  for (const { value, name, help, active } of field.options) {
    const attributes = {
      value,
      checked: active,
      "aria-description": help,
      "data-key": `${field.id} ${value}`,
    };
    const box = h("input", { type: "checkbox", ...attributes });
    group.append(
      h("label", { class: "check", "data-help": help || undefined }, box, name || value),
    );
  }
  group.addEventListener("change", () => {
    const ticked = [...group.querySelectorAll<HTMLInputElement>("input:checked")];
    write(String(ticked.reduce((sum, box) => sum + Number(box.value), 0)));
  });
  return group;
}
