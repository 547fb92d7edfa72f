import type { Cause } from "../../../wasm/src/plays.ts";
import { h } from "../ui/dom.ts";

/** The frames that an action's timeline spans: a little more than its triggers name. */
export function framesOf(causes: Cause[]): number {
  const last = causes.reduce((most, { start = 0, end = 0 }) => Math.max(most, start, end), 0);
  const step = 10 ** Math.max(1, Math.floor(Math.log10(last + 1)));
  return (Math.floor(last / step) + 1) * step;
}

export function axis(frames: number): HTMLElement {
  const labels = ["frame 0", `${frames / 2}`, `${frames}`, "end"];
  return h(
    "div",
    { class: "plays-axis", "aria-hidden": true },
    ...labels.map((label) => h("span", {}, label)),
  );
}

/** Where a trigger fires, and for how long its event may last. Its text says the same. */
export function track({ moment, start = 0, end }: Cause, frames: number): HTMLElement {
  const mark = h("span", { class: `plays-mark ${moment}${end === undefined ? " open" : ""}` });
  if (moment === "frames") {
    mark.style.left = `${(100 * start) / frames}%`;
    mark.style.right = `${100 - (100 * (end ?? frames)) / frames}%`;
  }
  return h("span", { class: "plays-track" }, moment !== "never" && mark);
}
