import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { Mark } from "../../model/mark.ts";
import type { Field, Range } from "../../platform/core/types.ts";
import { IconButton } from "../../ui/buttons.tsx";
import { matches } from "../../ui/keys.ts";
import { MenuButton, type MenuEntry } from "../../ui/menu.tsx";
import { classes, VERBATIM } from "../../ui/rendering.ts";
import { commands } from "../../workbench/commands.ts";
import { CurvePlot, type Point, RandomPlot, short } from "./plots.tsx";
import type { Inspected } from "./subject.ts";

const MOST_SUGGESTED = 2000;
/** A longer one gets a line of its own. */
const SHORT_STRING = 12;

interface RowProps {
  shown: Inspected;
  field: Field;
}

interface ControlProps extends RowProps {
  label: string;
  write(value: string | null): unknown;
}

/** A field, and for a random or a curve its plot and its members. */
export function FieldRows({ shown, field }: RowProps): VNode {
  const points = field.members.find(({ name }) => name === "Points")?.id;
  const move = (id: string) => (moved: Point[]) =>
    shown.subject.write(id, field.name, [
      { id, value: moved.map(([x, y]) => `(${x}, ${y})`).join(" ") },
    ]);
  return (
    <>
      <FieldRow shown={shown} field={field} />
      {field.random && <RandomPlot random={field.random} />}
      {field.curve && points !== undefined && <CurvePlot curve={field.curve} move={move(points)} />}
      {field.members.map((member) => (
        <FieldRow key={member.id} shown={shown} field={member} of={field.name} />
      ))}
    </>
  );
}

/** Its name, its value or its greyed default, and what else can be done with it. */
function FieldRow({ shown, field, of }: RowProps & { of?: string }): VNode {
  const { id, name, value, help, type, default: usual } = field;
  const { subject } = shown;
  const label = of ? `${name} of ${of}` : name;
  const row = useRef<HTMLDivElement>(null);
  function write(wanted: string | null): Promise<boolean> {
    // To the core a comma ends the value, so it would complain of what follows.
    const hasComma = /^[+-]?\d*,\d+$/.test(wanted ?? "");
    const advice = `A number cannot have a comma, as “${wanted}” does. Write a fraction with a point.`;
    return subject.write(id, label, [{ id, value: wanted }], hasComma ? advice : undefined);
  }
  function toggle(): unknown {
    if (value === null) row.current?.querySelector<HTMLElement>("input, select")?.focus();
    return write(value === null ? (usual ?? "") : null);
  }
  const control = { shown, field, label, write };
  const entries = menuEntries(control);
  const Control = type === "bool" ? BoolControl : type === "choice" ? ChoiceControl : TextControl;
  return (
    <div
      ref={row}
      class={classes(
        "field-row",
        value === null && "unset",
        !!of && "member",
        type === "string" && (value ?? "").length > SHORT_STRING && "long",
        id === shown.inspection.current && "current",
      )}
      data-name={name}
      data-help={`${name}: ${help}${usual === null ? "" : ` Default: ${usual || "empty"}.`}`}
    >
      <span class="label name" title={name}>
        {name}
      </span>
      <div class="control">
        <Control {...control} />
      </div>
      {entries.length > 0 ? (
        <MenuButton label={`More for ${label}`} entries={() => entries} />
      ) : (
        <span />
      )}
      {value === null || usual !== null ? (
        <IconButton
          icon={value === null ? "plus" : "close"}
          label={`${value === null ? "Set" : "Unset"} ${label}`}
          onClick={toggle}
        />
      ) : (
        <span />
      )}
      {type === "flags" && field.options.length > 0 && <FlagBoxes {...control} />}
      <p class="fault" role="alert">
        {subject.faults.value.get(id)?.reason}
      </p>
    </div>
  );
}

function menuEntries({ shown: { session, mark }, field, write }: ControlProps): MenuEntry[] {
  const { value, varies, random, curve, range, name } = field;
  // Most curves fade in from nothing, or out to it.
  const [strongest] =
    curve?.points.map(([, y]) => y).sort((a, b) => Math.abs(b) - Math.abs(a)) ?? [];
  const typical = random?.mean ?? strongest;
  const place = (): Range | undefined => (range ? mark.followRange(range) : undefined);
  function findEverywhere(): void {
    const at = place();
    if (at)
      commands.run("search.all", {
        text: mark.buffer.text.sliceString(at.from, at.to),
        field: name,
      });
  }
  const entries = [
    varies && value !== "RANDOM" && { label: "Make it random", run: () => write("RANDOM") },
    varies &&
      value !== "CURVE" && { label: "Make it follow a property", run: () => write("CURVE") },
    typeof typical === "number" && { label: "Make it fixed", run: () => write(short(typical)) },
    field.type === "string" && !!value && { label: "Find in all users", run: findEverywhere },
    value !== null && {
      label: "Show in the text",
      run: () => session.goTo(mark.file, mark.page, place()),
    },
  ];
  return entries.filter((entry) => entry !== false);
}

function TextControl({ shown: { subject, mark }, field, label, write }: ControlProps): VNode {
  const { id, value, type, range } = field;
  const typed = subject.typed.value.get(id);
  const suggestions = useSignal<string[] | undefined>(undefined);
  const list = `suggestions-${encodeURIComponent(id)}`;
  function onInput(text: string): void {
    const wanted = type === "string" ? text : text.trim();
    subject.type(id, text, () =>
      write(wanted === "" && type !== "string" && field.default !== null ? null : wanted),
    );
  }
  function onKey(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (event.key === "Enter") subject.endTyping(id);
    else if (typed !== undefined && event.key === "Escape") subject.cancel(id);
    // With no typing to take back, it is the last write that is meant.
    else if (typed === undefined && matches(event, "Mod+Z")) commands.run("edit.undo");
    else if (typed === undefined && matches(event, "Mod+Y")) commands.run("edit.redo");
    else return;
    event.preventDefault();
  }
  /** The values that completion would offer. */
  async function suggest(): Promise<void> {
    if (type !== "string" || !range || suggestions.value) return;
    const found = await new Mark(mark).query((call, key, page) =>
      call("assist.complete", key, page, mark.follow(range.from) + 1),
    );
    suggestions.value = found?.options.slice(0, MOST_SUGGESTED).map((option) => option.label);
  }
  return (
    <>
      <input
        aria-label={label}
        aria-description={field.help}
        aria-invalid={subject.faults.value.has(id)}
        value={typed ?? value ?? ""}
        title={value ?? undefined}
        placeholder={value === null ? (field.default ?? "") : ""}
        list={suggestions.value?.length ? list : undefined}
        {...VERBATIM}
        onInput={(event) => onInput(event.currentTarget.value)}
        onChange={() => subject.endTyping(id)}
        onBlur={() => subject.endTyping(id)}
        onKeyDown={onKey}
        onFocus={suggest}
      />
      {suggestions.value && (
        <datalist id={list}>
          {suggestions.value.map((one) => (
            <option value={one} />
          ))}
        </datalist>
      )}
    </>
  );
}

/** A choice shows at once, though the text has it a moment later. */
function choose({ shown: { subject }, field, write }: ControlProps, value: string): void {
  subject.type(field.id, value, () => write(value));
  subject.endTyping(field.id);
}

function BoolControl(props: ControlProps): VNode {
  const { shown, field, label } = props;
  const checked =
    (shown.subject.typed.value.get(field.id) ?? field.value ?? field.default)?.toLowerCase() ===
    "true";
  return (
    <label class="check">
      <input
        type="checkbox"
        aria-label={label}
        aria-description={field.help}
        checked={checked}
        onChange={() => choose(props, String(!checked))}
      />
      <span aria-hidden>{String(checked)}</span>
    </label>
  );
}

function ChoiceControl(props: ControlProps): VNode {
  const { shown, field, label } = props;
  const held = field.value ?? field.default ?? "";
  const chosen =
    field.options.find(({ active }) => active) ?? field.options.find(({ value }) => value === held);
  return (
    <select
      aria-label={label}
      aria-description={field.help}
      value={shown.subject.typed.value.get(field.id) ?? chosen?.value ?? held}
      onChange={(event) => choose(props, event.currentTarget.value)}
    >
      {!chosen && <option disabled>{held}</option>}
      {field.options.map(({ value, help, name }) => (
        <option key={value} value={value} title={help}>
          {name || value}
        </option>
      ))}
    </select>
  );
}

function FlagBoxes(props: ControlProps): VNode {
  const { shown, field, label } = props;
  const typed = Number(shown.subject.typed.value.get(field.id));
  const bits = Number.isInteger(typed)
    ? typed
    : field.options.reduce((sum, { active, value }) => sum + (active ? Number(value) : 0), 0);
  return (
    <div class="flags" role="group" aria-label={`Bits of ${label}`}>
      {field.options.map(({ value, name, help }) => (
        <label key={value} class="check" data-help={help || undefined}>
          <input
            type="checkbox"
            aria-description={help}
            checked={(bits & Number(value)) !== 0}
            onChange={() => choose(props, String((bits ^ Number(value)) >>> 0))}
          />
          {name || value}
        </label>
      ))}
    </div>
  );
}
