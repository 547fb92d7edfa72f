import "./inspector.css";
import { tryEdit } from "../assist/edit.ts";
import { whenSettled } from "../assist/settled.ts";
import { tableMenu } from "../assist/table-commands.ts";
import { userMenu } from "../assist/user-commands.ts";
import type { Field, FieldGroup, Inspection } from "../core/services/assist.ts";
import type { Form } from "../model/form.ts";
import { Mark } from "../model/mark.ts";
import { SerialQueue } from "../model/serial-queue.ts";
import type { Session } from "../model/session.ts";
import { h, renderer } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import { KIND_ICONS } from "../ui/outline-marks.ts";
import { commandEntries, type MenuEntry, menuButton } from "../ui/popup-menu.ts";
import type { SideView } from "../ui/side-tabs.ts";
import { colourRow, varyingChannels } from "./colour.ts";
import { fieldRow, plotRow } from "./field-row.ts";
import { type KeyedRow, KeyedRows } from "./keyed-rows.ts";
import { faultLinesIn, sentenceOf } from "./refusals.ts";
import { findField, type Target } from "./target.ts";

interface Shown {
  mark: Mark;
  inspection: Inspection;
  /** The same for as long as the same thing is inspected. */
  target: Target;
}

/** The fields of whatever the cursor is in. Every control writes to the text, and reads it back. */
export class Inspector implements SideView, Form {
  readonly element: HTMLElement;
  readonly #session: Session;
  readonly #search: (text: string, field: string) => void;
  readonly #title = h("div", { class: "inspector-title" });
  readonly #filter = h("input", {
    type: "search",
    "aria-label": "Filter fields",
    placeholder: "Filter fields",
  });
  readonly #onlySet = h("input", { type: "checkbox" });
  readonly #fields = h("div", { class: "inspector-fields", tabindex: -1 });
  readonly #rows = new KeyedRows(this.#fields);
  readonly #help = h("p", {
    class: "inspector-help",
    role: "note",
    "aria-label": "Help",
    tabindex: 0,
  });
  readonly #content: HTMLElement;
  readonly #empty = h(
    "p",
    { class: "inspector-empty muted" },
    "Open a user, and put the cursor in a call table or a trigger. Its parameters can then be read and set here.",
  );
  readonly #writes = new SerialQueue();
  readonly #renderTitle = renderer<Pick<Inspection, "kind" | "title" | "detail">>(
    this.#title,
    ({ kind, title, detail }) => {
      const sign = KIND_ICONS[kind];
      return [
        sign && icon(sign),
        h("h2", { class: "label", title }, title),
        h("span", { class: "label muted", title: detail }, detail),
      ];
    },
  );
  #shown: Shown | undefined;
  #visible = false;
  #refreshes = 0;
  #writing = 0;

  constructor(session: Session, search: (text: string, field: string) => void) {
    this.#session = session;
    this.#search = search;
    session.form = this;
    const actions = menuButton("Inspector actions", () => this.#actions());
    this.#content = h(
      "div",
      { class: "inspector-content", hidden: true },
      h("div", { class: "inspector-bar" }, this.#title, actions),
      h(
        "div",
        { class: "inspector-bar" },
        this.#filter,
        h("label", { class: "check" }, this.#onlySet, "Only set"),
      ),
      this.#fields,
      this.#help,
    );
    this.element = h("div", { class: "inspector" }, this.#content, this.#empty);
    for (const input of [this.#filter, this.#onlySet])
      input.addEventListener("input", () => this.#drawRows());
    for (const type of ["pointerover", "focusin"]) {
      this.#fields.addEventListener(type, ({ target }) => this.#explain(target));
    }
    whenSettled(session.navigation, () => void this.#refresh());
  }

  setVisible(visible: boolean): void {
    this.#visible = visible;
    void this.#refresh();
  }

  /** It follows the cursor, which is all that it depends on. */
  render(): void {}

  get pending(): boolean {
    return this.#writing > 0 || !!this.#rows.unwritten?.isConnected;
  }

  async commit(): Promise<string[]> {
    this.#endTyping();
    await this.#writes.run(async () => {});
    return faultLinesIn(this.#fields).map(sentenceOf);
  }

  resolve(how: "drop" | "correct"): void {
    const lines = faultLinesIn(this.#fields);
    if (how === "correct") {
      lines[0]?.parentElement?.querySelector<HTMLElement>("input:not([type=color])")?.focus();
      return;
    }
    for (const line of lines) line.replaceChildren();
    this.#rows.clear();
    this.#drawRows();
  }

  /** A field writes when it loses the focus. */
  #endTyping(): void {
    const input = this.#rows.unwritten;
    if (!(input instanceof HTMLElement) || !input.matches(":focus")) return;
    input.blur();
    input.focus();
  }

  async #refresh(): Promise<void> {
    const refresh = ++this.#refreshes;
    const { here } = this.#session.navigation;
    if (!this.#visible || !here) return this.#show(undefined);
    const mark = new Mark(here);
    const wanted = (): boolean => refresh === this.#refreshes;
    const former = this.#shown;
    // While it is being worked in, it stays on its subject wherever an edit pushes the cursor.
    const held = former?.mark.buffer === here.buffer && this.#fields.matches(":focus-within");
    const offset = held ? former.mark.follow(former.inspection.at) : here.range.from;
    const inspection = await mark.query(
      (call, key, page) => call("assist.inspect", key, page, offset),
      wanted,
    );
    if (inspection !== undefined && wanted())
      this.#show(inspection ? { mark, inspection } : undefined);
  }

  #show(next: Omit<Shown, "target"> | undefined): void {
    const former = this.#shown;
    const same =
      next?.mark.buffer === former?.mark.buffer &&
      former?.mark.follow(former.inspection.at) === next?.mark.follow(next.inspection.at);
    if (!same) this.#endTyping();
    this.#shown = next && {
      ...next,
      target: same && former ? former.target : this.#newTarget(next),
    };
    this.#content.hidden = !next;
    this.#empty.hidden = !!next;
    if (!same) this.#rows.clear();
    if (!next) return;
    const { kind, title, detail, current, help } = next.inspection;
    this.#renderTitle({ kind, title, detail });
    this.#drawRows();
    if (this.#fields.matches(":focus-within")) return;
    const row = this.#fields.querySelector(`[data-id="${CSS.escape(current ?? "")}"]`);
    this.#fields.querySelector(".current")?.classList.remove("current");
    row?.classList.add("current");
    row?.scrollIntoView({ block: "nearest" });
    this.#help.textContent = help;
    this.#explain(row);
  }

  #explain(element: EventTarget | null): void {
    const help =
      element instanceof Element && element.closest<HTMLElement>("[data-help]")?.dataset.help;
    if (help) this.#help.textContent = help;
  }

  #drawRows(): void {
    if (!this.#shown) return;
    const { inspection, target } = this.#shown;
    const typed = this.#filter.value.trim().toLowerCase();
    const listed = ({ name, value }: Field): boolean =>
      name.toLowerCase().includes(typed) && (value !== null || !this.#onlySet.checked);
    this.#rows.render(
      inspection.groups.flatMap((group) => groupRows(target, group, listed, typed === "")),
    );
  }

  #newTarget({ mark, inspection: { at } }: Omit<Shown, "target">): Target {
    const { file, page } = mark;
    const placeOf = (id: string): { from: number; to: number } | undefined => {
      const shown = this.#shown;
      const range = findField(
        shown?.inspection.groups.flatMap(({ fields }) => fields) ?? [],
        id,
      )?.range;
      return range ? shown?.mark.followRange(range) : undefined;
    };
    return {
      set: (values) => {
        this.#writing += 1;
        return this.#writes.run(async () => {
          const outcome = await tryEdit(file, (call, key) =>
            call("assist.setValues", key, page, mark.follow(at), values),
          ).finally(() => {
            this.#writing -= 1;
          });
          await this.#refresh();
          return "refusal" in outcome ? outcome.refusal : undefined;
        });
      },
      reveal: (id) => void this.#session.navigation.goTo(file, page, placeOf(id)),
      async suggestions(id) {
        const place = placeOf(id);
        const found =
          place &&
          (await new Mark(mark).query((call, key) =>
            call("assist.complete", key, page, place.from + 1),
          ));
        return found?.options.map(({ label }) => label) ?? [];
      },
      findEverywhere: (id, name) => {
        const place = placeOf(id);
        if (place) this.#search(mark.buffer.text.sliceString(place.from, place.to), name);
      },
    };
  }

  #actions(): MenuEntry[] {
    if (!this.#shown) return [];
    const { mark, inspection } = this.#shown;
    const additions = commandEntries("table.new", "trigger.new");
    if (inspection.kind === "user")
      return [...additions, ...userMenu(this.#session, mark.file, mark.page)];
    const table = inspection.kind === "asset" || inspection.kind === "container";
    return table ? [...tableMenu(this.#session, mark, inspection), ...additions] : additions;
  }
}

/** Where a field is in the text changes with every edit above it, and does not show. */
function looks(field: Field): unknown {
  return { ...field, range: null, members: null };
}

function groupRows(
  target: Target,
  group: FieldGroup,
  listed: (field: Field) => boolean,
  withColour: boolean,
): KeyedRow[] {
  const { title, color } = group;
  const rows = group.fields.filter(listed).flatMap((field): KeyedRow[] => [
    { key: `field ${field.id}`, data: looks(field), build: () => fieldRow(target, field) },
    {
      key: `plot ${field.id}`,
      data: [field.random, field.curve],
      build: () => plotRow(target, field),
    },
    ...field.members.map((member) => ({
      key: `field ${member.id}`,
      data: looks(member),
      build() {
        const row = fieldRow(target, member, `${member.name} of ${field.name}`);
        row.classList.add("member");
        return row;
      },
    })),
  ]);
  if (color && withColour) {
    const varying = varyingChannels(group);
    rows.unshift({
      key: `colour ${title}`,
      data: [color, varying],
      build: () => colourRow(target, color, varying),
    });
  }
  const heading = {
    key: `group ${title}`,
    data: title,
    build: () => h("h3", { class: "caption" }, title),
  };
  return rows.length > 0 ? [heading, ...rows] : [];
}
