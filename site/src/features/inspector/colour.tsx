import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Field, FieldGroup, FieldValue } from "../../platform/core/types.ts";
import type { Subject } from "./subject.ts";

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

const COLOUR_HELP =
  "Click the swatch to pick Red, Green and Blue. Brightness is the strongest of the three. Changing it scales them all, and can take them above 1.";

interface Props {
  subject: Subject;
  colour: NonNullable<FieldGroup["color"]>;
  fields: Field[];
}

export function ColourRow({ subject, colour: { ids, values }, fields }: Props): VNode {
  const varying = fields.filter(({ id, members }) => members.length > 0 && ids.includes(id));
  // Kept up to date here, as a second change may come before the first has been read back.
  const held = useMemo(() => values.map((value) => value ?? 0), [values.join()]);
  const channels = (): number[] => held.slice(0, 3);
  const [, , , alpha] = values;
  const hex = subject.typed.value.get("The colour") ?? hexOf(channels());

  async function write(label: string, wanted: number[], first = 0): Promise<void> {
    const changed = wanted.flatMap((value, index): FieldValue[] => {
      const id = ids[first + index];
      const same = value === held[first + index] && !varying.some((one) => one.id === id);
      return id === undefined || same ? [] : [{ id, value: String(value) }];
    });
    const former = held.splice(first, wanted.length, ...wanted);
    if (!(await subject.write(label, label, changed))) held.splice(first, former.length, ...former);
  }

  function pick(picked: string): void {
    const excess = excessOf(channels());
    subject.type("The colour", picked, () =>
      write(
        "The colour",
        channelsOf(picked).map((value) => Number((value * excess).toFixed(3))),
      ),
    );
  }

  const numberField = (
    label: string,
    value: number,
    min: number,
    set: (value: number) => unknown,
  ): VNode => (
    <label>
      {label}
      <input
        type="number"
        title={label}
        min={min}
        step={STEP}
        aria-invalid={subject.faults.value.has(label)}
        value={subject.typed.value.get(label) ?? Number(value.toPrecision(6))}
        onChange={() => subject.endTyping(label)}
        onBlur={() => subject.endTyping(label)}
        onKeyDown={({ key }) => key === "Escape" && subject.cancel(label)}
        onInput={({ currentTarget: { value: text, valueAsNumber } }) =>
          subject.type(label, text, () =>
            valueAsNumber >= 0
              ? set(valueAsNumber)
              : subject.refuse(label, label, "It needs a number of 0 or more, such as 1.5."),
          )
        }
      />
    </label>
  );

  return (
    <div class="colour-row" role="group" aria-label="Colour" data-help={COLOUR_HELP}>
      <span
        class="swatch"
        title="Pick a colour"
        style={{ "--colour": hex, "--alpha": String(alpha ?? 1) }}
      >
        <span />
        <strong aria-hidden>Pick colour</strong>
        <input
          type="color"
          aria-label="Colour"
          value={hex}
          onInput={(event) => pick(event.currentTarget.value)}
          onChange={() => subject.endTyping("The colour")}
        />
      </span>
      {/* The arrows stop short of black, from which the hue could not be had back. */}
      {numberField("Brightness", brightnessOf(channels()), STEP, (value) =>
        write("Brightness", withBrightness(channels(), value)),
      )}
      {alpha !== undefined &&
        numberField("Opacity", alpha, 0, (value) => write("Opacity", [value], 3))}
      {varying.length > 0 && (
        <p class="muted">
          Varies now, and is fixed if set here: {varying.map(({ name }) => name).join(", ")}
        </p>
      )}
      <p class="fault" role="alert">
        {["The colour", "Brightness", "Opacity"]
          .map((key) => subject.faults.value.get(key)?.reason)
          .find(Boolean)}
      </p>
    </div>
  );
}
