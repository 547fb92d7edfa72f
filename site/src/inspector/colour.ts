import type { Field, FieldGroup, FieldValue } from "../core/services/assist.ts";
import { h } from "../ui/dom.ts";
import type { Target } from "./target.ts";

/** A picker holds channels up to 1, so anything brighter is a picked colour times a brightness. */
function split(channels: number[]): { hex: string; brightness: number } {
  const brightness = Math.max(1, ...channels);
  const bytes = channels.map((value) => Math.round((Math.max(0, value) / brightness) * 255));
  return {
    hex: `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`,
    brightness,
  };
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
  const { hex, brightness: initial } = split(channels());
  let brightness = initial;
  const fault = h("p", { class: "fault", role: "alert" });
  const picker = h("input", {
    type: "color",
    value: hex,
    "aria-label": "Colour",
    "data-key": "picker",
  });
  const gain = numberInput("brightness", brightness);
  const opacity = numberInput("opacity", alpha ?? 1);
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

  async function write(wanted: number[], first = 0): Promise<void> {
    if (!wanted.every(Number.isFinite)) {
      fault.textContent = "This needs a number, such as 1.5.";
      return;
    }
    const changed = wanted.flatMap((value, index): FieldValue[] => {
      const id = ids[first + index];
      const rounded = Number(value.toFixed(3));
      const same = rounded === held[first + index] && !varying.some((one) => one.id === id);
      return id === undefined || same ? [] : [{ id, value: String(rounded) }];
    });
    held.splice(first, wanted.length, ...wanted);
    brightness = split(channels()).brightness;
    fault.textContent = (await target.set(changed)) ?? "";
  }

  picker.addEventListener("input", paint);
  picker.addEventListener("change", () => {
    void write(channelsOf(picker.value).map((value) => value * brightness));
  });
  gain.addEventListener("change", () => {
    void write(channels().map((value) => (value / brightness) * gain.valueAsNumber));
  });
  opacity.addEventListener("change", () => void write([opacity.valueAsNumber], 3));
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
  "Click the swatch to pick Red, Green and Blue. Brightness multiplies all three, and can take them above 1.";

function numberInput(key: string, value: number): HTMLInputElement {
  const shown = Number(value.toPrecision(6));
  return h("input", { type: "number", value: shown, min: 0, step: "any", "data-key": key });
}
