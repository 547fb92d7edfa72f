import { userMenu } from "../assist/user-commands.ts";
import type { OpenFile } from "../model/open-file.ts";
import type { Session } from "../model/session.ts";
import { UserFilter } from "../model/user-filter.ts";
import { button, type Child, h, renderer, type View } from "./dom.ts";
import { icon } from "./icons.ts";
import { type PageLabel, pageLabel, pageLabelParts } from "./marks.ts";
import { type MenuEntry, menuButton, offerContextMenu } from "./popup-menu.ts";
import { withProgress } from "./progress.ts";
import { VirtualList } from "./virtual-list.ts";
import { number } from "./wording.ts";

interface Row extends PageLabel {
  /** The typed name, for the user that it found by hash. */
  foundAs: string | undefined;
}

interface Listing {
  file: OpenFile;
  filter: UserFilter;
  users: number[];
}

export function createUserList(session: Session): View & { focusFilter(): void } {
  const filters = new WeakMap<OpenFile, UserFilter>();
  let listing: Listing | undefined;
  let shownPage: number | undefined;

  const input = h("input", {
    type: "search",
    "aria-label": "Filter users",
    placeholder: "Filter users",
    spellcheck: "false",
    autocomplete: "off",
    autocapitalize: "off",
  });
  const tally = h("span", { class: "tally", role: "status" });
  const nothingFound = h("p", { class: "hint muted" });
  const pinned = h("div", { class: "pinned" });
  const list = new VirtualList<Row>({
    label: "Users",
    row: rowAt,
    build: buildRow,
    choose: (index) => show(listing?.users[index]),
  });
  const renderDefines = renderer<PageLabel | undefined>(pinned, (page) => [
    page &&
      button(
        { class: "row", "aria-current": page.current, "data-key": "defines" },
        () => show(page.id),
        icon("sliders"),
        ...pageLabelParts(page),
        h("span", { class: "aside muted" }, "for experts"),
      ),
  ]);

  function rowAt(index: number): Row {
    const id = listing?.users[index];
    if (!listing || id === undefined) throw new Error(`the list has no row ${index}`);
    const { file, filter } = listing;
    return { ...pageLabel(file, id), foundAs: id === filter.hashMatch ? filter.name : undefined };
  }

  function show(page: number | undefined): void {
    if (!listing || page === undefined) return;
    const label = `Opening ${listing.file.pages.get(page).title}`;
    void withProgress(label, session.show(listing.file, page));
  }

  function render(): void {
    const file = session.active;
    if (!file) {
      listing = undefined;
      list.render(0);
      return;
    }
    const filter = filters.get(file) ?? new UserFilter(file);
    filters.set(file, filter);
    const switched = file !== listing?.file;
    const { users } = filter;
    listing = { file, filter, users };

    const { definesId, userCount } = file.pages;
    renderDefines(definesId === undefined ? undefined : pageLabel(file, definesId));
    const shown = `${filter.name === "" ? "" : `${number(users.length)} of `}${number(userCount)}`;
    if (tally.textContent !== shown) tally.textContent = shown;
    nothingFound.hidden = users.length > 0;
    if (users.length === 0) nothingFound.textContent = explainNothing(file);
    list.render(users.length);
    const page = file.tabs.active?.page;
    if (switched) input.value = filter.typed;
    if (switched || (page !== shownPage && page !== undefined && users.includes(page))) {
      list.moveTo(users.indexOf(page ?? -1));
    }
    shownPage = page;
  }

  input.addEventListener("input", () => {
    listing?.filter.set(input.value);
    render();
    list.moveTo(0);
    void listing?.filter.settled.then(render);
  });
  input.addEventListener("keydown", async (event) => {
    if (event.isComposing || !listing) return;
    if (event.key === "ArrowDown") {
      event.preventDefault();
      list.element.focus();
    } else if (event.key === "Enter") {
      event.preventDefault();
      const { filter } = listing;
      await filter.settled;
      if (filter === listing?.filter) show(filter.best);
    }
  });

  function entries(page: number | undefined): MenuEntry[] {
    return listing ? userMenu(session, listing.file, page) : [];
  }
  offerContextMenu(list, "User actions", () => entries(listing?.users[list.cursor]));

  const actions = menuButton("User actions", () => entries(listing?.file.tabs.active?.page));
  const heading = h("div", { class: "caption" }, h("h2", {}, "Users"), tally, actions);
  return {
    element: h("div", { class: "users" }, pinned, heading, input, list.element, nothingFound),
    render,
    focusFilter() {
      input.focus();
      input.select();
    },
  };
}

function buildRow(row: Row): Child[] {
  if (row.foundAs === undefined) return pageLabelParts(row);
  const title = `This name has the hash ${row.title}`;
  return [
    ...pageLabelParts({ ...row, title: row.foundAs, named: true }),
    h("span", { class: "aside tag", title }, "matched by hash"),
  ];
}

function explainNothing({ pages }: OpenFile): string {
  if (pages.userCount === 0) return "This file has no users.";
  if (pages.hashedCount === 0) return "No user matches.";
  return "No user matches. To find one that is shown as a hash, type its whole name, with the right capitals, or open a names list.";
}
