import type { Field } from "../core/services/assist.ts";
import { type Child, h } from "../ui/dom.ts";
import { iconButton } from "../ui/icons.ts";
import { type MenuEntry, menuButton } from "../ui/popup-menu.ts";
import { boolControl, choiceControl, flagBoxes, suggestionList, textControl } from "./controls.ts";
import { curvePlot, randomPlot, short } from "./plots.ts";
import { faultLine, showRefusal } from "./refusals.ts";
import type { Target } from "./target.ts";

/** One field: its name, its value or its greyed default, and what else can be done with it. */
export function fieldRow(target: Target, field: Field, label = field.name): HTMLElement {
  const { id, name, value } = field;
  const fault = faultLine();

  async function write(wanted: string | null): Promise<void> {
    const refusal = await target.set([{ id, value: wanted }]);
    // To the core a comma ends the value, so it would complain of what follows.
    const hasComma = /^[+-]?\d*,\d+$/.test(wanted ?? "");
    const advice = `A number cannot have a comma, as “${wanted}” does. Write a fraction with a point.`;
    showRefusal(fault, label, refusal && hasComma ? advice : refusal);
  }

  const toggle =
    value === null
      ? iconButton("plus", `Set ${label}`, () => {
          row.querySelector<HTMLElement>("input, select")?.focus();
          return write(field.default ?? "");
        })
      : field.default !== null && iconButton("close", `Unset ${label}`, () => write(null));
  const entries = menuEntries(target, field, write);
  const more = entries.length > 0 && menuButton(`More for ${label}`, () => entries);
  if (toggle) toggle.dataset.key = `toggle ${id}`;
  if (more) more.dataset.key = `more ${id}`;

  const row = h(
    "div",
    {
      class: value === null ? "field-row unset" : "field-row",
      "data-id": id,
      "data-name": name,
      "data-help": describe(field),
    },
    h("span", { class: "label name", title: name }, name),
    h("div", { class: "control" }, ...control(target, field, label, write)),
    more || h("span"),
    toggle || h("span"),
    field.type === "flags" && field.options.length > 0 && flagBoxes(field, label, write),
    fault,
  );
  row.addEventListener("keydown", ({ key }) => key === "Escape" && fault.replaceChildren());
  return row;
}

/** The plot of a random or a curve, if the field is one. */
export function plotRow(
  target: Target,
  { name, random, curve, members }: Field,
): HTMLElement | undefined {
  if (random) return randomPlot(random);
  const id = members.find((member) => member.name === "Points")?.id;
  if (!curve || id === undefined) return undefined;
  return curvePlot(curve, async (points) => {
    const value = points.map(([x, y]) => `(${x}, ${y})`).join(" ");
    showRefusal(faultLine(), name, await target.set([{ id, value }]));
  });
}

function describe({ name, help, default: usual }: Field): string {
  const unset = usual === null ? "" : ` Default: ${usual === "" ? "empty" : usual}.`;
  return `${name}: ${help}${unset}`;
}

function control(
  target: Target,
  field: Field,
  label: string,
  write: (value: string | null) => void,
): Child[] {
  if (field.type === "bool") return [boolControl(field, label, write)];
  if (field.type === "choice") return [choiceControl(field, label, write)];
  const input = textControl(field, label, write);
  if (field.type !== "string" || field.value === null) return [input];
  return [input, suggestionList(input, () => target.suggestions(field.id))];
}

function menuEntries(target: Target, field: Field, write: (value: string) => void): MenuEntry[] {
  const { id, value, varies, random, curve } = field;
  const typical = random?.mean ?? curve?.points[0]?.[1];
  const entries = [
    varies && value !== "RANDOM" && { label: "Make it random", run: () => write("RANDOM") },
    varies &&
      value !== "CURVE" && { label: "Make it follow a property", run: () => write("CURVE") },
    typeof typical === "number" && { label: "Make it fixed", run: () => write(short(typical)) },
    field.type === "string" &&
      !!value && { label: "Find in all users", run: () => target.findEverywhere(id, field.name) },
    value !== null && { label: "Show in the text", run: () => target.reveal(id) },
  ];
  return entries.filter((entry) => entry !== false);
}
