import type { Field, FieldGroup, FieldValue } from "../core/services/assist.ts";
import { h } from "../ui/dom.ts";
import { faultLine, showRefusal } from "./refusals.ts";
import type { Target } from "./target.ts";

const STEP = 0.1;

/** A picker holds channels up to 1, so anything brighter is a picked colour times this. */
function excessOf(channels: number[]): number {
  return Math.max(1, ...channels);
}

function hexOf(channels: number[]): string {
  const excess = excessOf(channels);
  const bytes = channels.map((value) => Math.round((Math.max(0, value) / excess) * 255));
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

/** The strongest channel. */
function brightnessOf(channels: number[]): number {
  return Math.max(0, ...channels);
}

/** Black has no hue to keep, and turns grey. */
function withBrightness(channels: number[], wanted: number): number[] {
  const now = brightnessOf(channels);
  return channels.map((value) =>
    now === 0 || value === now ? wanted : Number(((value / now) * wanted).toPrecision(4)),
  );
}

function channelsOf(hex: string): number[] {
  return [1, 3, 5].map((start) => Number.parseInt(hex.slice(start, start + 2), 16) / 255);
}

/** The channels that are a random or a curve. */
export function varyingChannels({ color, fields }: FieldGroup): Pick<Field, "id" | "name">[] {
  return fields
    .filter(({ id, members }) => members.length > 0 && color?.ids.includes(id))
    .map(({ id, name }) => ({ id, name }));
}

export function colourRow(
  target: Target,
  { ids, values }: NonNullable<FieldGroup["color"]>,
  varying: Pick<Field, "id" | "name">[],
): HTMLElement {
  // Kept up to date here, as a second change may come before the first has been read back.
  const held = values.map((value) => value ?? 0);
  const channels = (): number[] => held.slice(0, 3);
  const [, , , alpha] = values;
  const fault = faultLine();
  const picker = h("input", {
    type: "color",
    value: hexOf(channels()),
    "aria-label": "Colour",
    "data-key": "picker",
  });
  // The arrows stop short of black, from which the hue could not be had back.
  const gain = numberInput("Brightness", brightnessOf(channels()), STEP);
  const opacity = numberInput("Opacity", alpha ?? 1, 0);
  const swatch = h(
    "span",
    { class: "swatch", title: "Pick a colour" },
    h("span"),
    h("strong", { "aria-hidden": true }, "Pick colour"),
    picker,
  );

  function paint(): void {
    swatch.style.setProperty("--colour", picker.value);
    swatch.style.setProperty("--alpha", String(alpha ?? 1));
  }

  async function write(label: string, wanted: number[], first = 0): Promise<void> {
    const changed = wanted.flatMap((value, index): FieldValue[] => {
      const id = ids[first + index];
      const same = value === held[first + index] && !varying.some((one) => one.id === id);
      return id === undefined || same ? [] : [{ id, value: String(value) }];
    });
    const former = held.splice(first, wanted.length, ...wanted);
    const refusal = await target.set(changed);
    if (refusal) held.splice(first, former.length, ...former);
    showRefusal(fault, label, refusal);
  }

  function onNumber(input: HTMLInputElement, use: (value: number) => Promise<void>): void {
    input.addEventListener("change", () => {
      if (input.valueAsNumber >= 0) void use(input.valueAsNumber);
      else showRefusal(fault, input.title, "It needs a number of 0 or more, such as 1.5.");
    });
    input.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape") return;
      input.value = input.defaultValue;
      fault.replaceChildren();
    });
  }

  picker.addEventListener("input", paint);
  picker.addEventListener("change", () => {
    const excess = excessOf(channels());
    const picked = channelsOf(picker.value).map((value) => Number((value * excess).toFixed(3)));
    void write("The colour", picked);
  });
  onNumber(gain, (value) => write(gain.title, withBrightness(channels(), value)));
  onNumber(opacity, (value) => write(opacity.title, [value], 3));
  paint();

  return h(
    "div",
    { class: "colour-row", role: "group", "aria-label": "Colour", "data-help": COLOUR_HELP },
    swatch,
    h("label", {}, "Brightness", gain),
    alpha !== undefined && h("label", {}, "Opacity", opacity),
    varying.length > 0 &&
      h(
        "p",
        { class: "muted" },
        `Varies now, and is fixed if set here: ${varying.map(({ name }) => name).join(", ")}`,
      ),
    fault,
  );
}

const COLOUR_HELP =
  "Click the swatch to pick Red, Green and Blue. Brightness is the strongest of the three. Changing it scales them all, and can take them above 1.";

function numberInput(title: string, value: number, min: number): HTMLInputElement {
  const shown = Number(value.toPrecision(6));
  return h("input", { type: "number", title, value: shown, min, step: STEP, "data-key": title });
}
