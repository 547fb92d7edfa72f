import { type Signal, signal, useSignal } from "@preact/signals";
import { Fragment, type VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Mark } from "../../model/mark.ts";
import type { Session } from "../../model/session.ts";
import { whenSettled } from "../../model/settled.ts";
import type { Field } from "../../platform/core/types.ts";
import { FilterBox } from "../../ui/filter-box.tsx";
import { Icon } from "../../ui/icons.tsx";
import { KIND_ICONS } from "../../ui/labels.ts";
import { MenuButton } from "../../ui/menu.tsx";
import { commandEntries } from "../../workbench/commands.ts";
import { addSidePanel } from "../../workbench/registry.ts";
import { ColourRow } from "./colour.tsx";
import { FieldRows } from "./field-row.tsx";
import { type Inspected, Subject } from "./subject.ts";

import "./inspector.css";

const filter = signal("");
const onlySet = signal(false);

/** The fields of whatever the cursor is in. Every control writes to the text, and reads it back. */
export function registerInspector(session: Session): void {
  addSidePanel({
    id: "inspector",
    title: "Inspector",
    shortcut: "Mod+I",
    applies: () => !!session.database,
    Body,
  });
}

/** Keeps `shown` on what the cursor is in. Gives the function that stops. */
function followCursor(session: Session, shown: Signal<Inspected | undefined>): () => void {
  let refreshes = 0;
  let isStopped = false;
  function show(next: Inspected | undefined): void {
    if (next?.subject !== shown.value?.subject) shown.value?.subject.leave();
    if (next) session.form = next.subject;
    shown.value = next;
  }
  async function refresh(): Promise<void> {
    const turn = ++refreshes;
    const { here } = session;
    if (!here || isStopped) return show(undefined);
    const mark = new Mark(here);
    const former = shown.value;
    // While it is being worked in, it stays on its subject wherever an edit pushes the cursor.
    const held =
      former?.mark.buffer === here.buffer &&
      document.querySelector(".inspector-fields:focus-within");
    const offset = held ? former.mark.follow(former.inspection.at) : here.range.from;
    const inspection = await mark.query(
      (call, key, page) => call("assist.inspect", key, page, offset),
      () => turn === refreshes,
    );
    if (inspection === undefined || turn !== refreshes) return;
    if (!inspection) return show(undefined);
    const subject = former?.subject.isAt(mark, inspection.at)
      ? former.subject
      : new Subject(mark, inspection.at, refresh);
    show({ session, mark, inspection, subject });
  }
  const stop = whenSettled(session, () => void refresh());
  return () => {
    isStopped = true;
    stop();
    void refresh();
  };
}

function Body({ session }: { session: Session }): VNode {
  const shown = useSignal<Inspected | undefined>(undefined);
  useLayoutEffect(() => followCursor(session, shown), [session, shown]);
  return (
    <div class="inspector">
      {shown.value ? (
        <Fields key={shown.value.subject} shown={shown.value} />
      ) : (
        <p class="inspector-empty muted">
          Open a user, and put the cursor in a call table or a trigger. Its parameters can then be
          read and set here.
        </p>
      )}
    </div>
  );
}

function Fields({ shown }: { shown: Inspected }): VNode {
  const { kind, title, detail, groups, help } = shown.inspection;
  const fields = useRef<HTMLDivElement>(null);
  const explained = useSignal("");
  const explain = (target: EventTarget | null | undefined): void => {
    explained.value =
      (target instanceof Element && target.closest<HTMLElement>("[data-help]")?.dataset.help) ||
      explained.value;
  };
  useLayoutEffect(() => {
    if (fields.current?.matches(":focus-within")) return;
    const row = fields.current?.querySelector(".current");
    row?.scrollIntoView({ block: "nearest" });
    explained.value = "";
    explain(row);
  }, [shown]);
  const wanted = filter.value.trim().toLowerCase();
  const isListed = ({ name, value }: Field): boolean =>
    name.toLowerCase().includes(wanted) && (value !== null || !onlySet.value);
  const sign = KIND_ICONS[kind];
  const own =
    kind === "user"
      ? ["user.clone", "user.rename", "user.delete"]
      : kind === "asset" || kind === "container"
        ? ["table.rename", "table.duplicate", "table.delete"]
        : [];
  return (
    <div class="inspector-content">
      <div class="inspector-bar">
        <div class="inspector-title">
          {sign && <Icon name={sign} />}
          <h2 class="label" title={title}>
            {title}
          </h2>
          <span class="label muted" title={detail}>
            {detail}
          </span>
        </div>
        <MenuButton
          label="Inspector actions"
          entries={() => commandEntries(...own, "table.new", "trigger.new")}
        />
      </div>
      <div class="inspector-bar">
        <FilterBox
          label="Filter fields"
          value={filter.value}
          onChange={(typed) => {
            filter.value = typed;
          }}
        />
        <label class="check">
          <input
            type="checkbox"
            checked={onlySet.value}
            onChange={() => {
              onlySet.value = !onlySet.value;
            }}
          />
          Only set
        </label>
      </div>
      <div
        ref={fields}
        class="inspector-fields"
        onPointerOver={({ target }) => explain(target)}
        onFocusIn={({ target }) => explain(target)}
      >
        {groups.map((group) => {
          const listed = group.fields.filter(isListed);
          const colour = wanted === "" && group.color;
          return (
            (listed.length > 0 || colour) && (
              <Fragment key={group.title}>
                <h3 class="caption">{group.title}</h3>
                {colour && (
                  <ColourRow subject={shown.subject} colour={colour} fields={group.fields} />
                )}
                {listed.map((field) => (
                  <FieldRows key={field.id} shown={shown} field={field} />
                ))}
              </Fragment>
            )
          );
        })}
      </div>
      <p class="inspector-help" role="note" aria-label="Help" tabIndex={0}>
        {explained.value || help}
      </p>
    </div>
  );
}
