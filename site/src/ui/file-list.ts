import { closeFile } from "../flows/close-file.ts";
import { createDraftList } from "../keeping/offer.ts";
import { holders, type Listed } from "../model/listed.ts";
import type { OpenFile } from "../model/open-file.ts";
import type { Session } from "../model/session.ts";
import { button, h, renderer, type View } from "./dom.ts";
import { type IconName, icon, iconButton } from "./icons.ts";
import { dot, errorBadge } from "./marks.ts";

interface Row {
  key: number;
  name: string;
  icon: IconName;
  /** A database stands under the pack or folder that it was opened from. */
  nested: boolean;
  unsaved: boolean;
  errors: number;
  current: boolean;
  activate(): void;
  close(): Promise<void>;
}

export function createFileList(session: Session): View {
  const list = h("ul", { class: "file-list", "aria-label": "Open files" });
  const renderRows = renderer<Row[]>(list, (rows) => rows.map(buildRow));

  function buildRow(row: Row): HTMLElement {
    const { key, name, unsaved, errors, current } = row;
    const close = iconButton("close", `Close ${name}`, async () => {
      await row.close();
      if (!close.isConnected) focusRow("button");
    });
    close.dataset.key = `close-${key}`;
    const activate = (): void => {
      row.activate();
      queueMicrotask(() => focusRow(`[data-key="file-${key}"]`));
    };
    const item = h(
      "li",
      { class: current ? "current" : undefined },
      button(
        { class: "row", "aria-current": current, "data-key": `file-${key}` },
        activate,
        icon(row.icon),
        h("span", { class: "label", title: name }, name),
        unsaved && dot("not downloaded yet"),
        errors > 0 && errorBadge(errors),
      ),
      close,
    );
    item.classList.toggle("nested", row.nested);
    return item;
  }

  const fileRow = (file: OpenFile): Row => ({
    key: file.key,
    name: holders.get(file)?.name ?? file.name,
    icon: file.info.module,
    nested: holders.has(file),
    unsaved: file.unsaved,
    errors: file.problems.errors.length,
    current: file === session.active,
    activate: () => session.activate(file),
    close: () => closeFile(session, file),
  });

  const otherRow = (other: Listed): Row => ({
    key: other.key,
    name: other.name,
    icon: other.kind,
    nested: false,
    unsaved: other.unsaved,
    errors: other.errors,
    current: other === session.activeOther,
    activate: () => session.activateOther(other),
    close: () => other.close(),
  });

  const filesIn = (other: Listed | undefined): Row[] =>
    session.files.filter((file) => holders.get(file)?.within === other).map(fileRow);

  return {
    element: h(
      "div",
      { class: "files" },
      h("h2", { class: "caption" }, "Files"),
      list,
      createDraftList(),
    ),
    render() {
      const others = session.others.flatMap((other) => [otherRow(other), ...filesIn(other)]);
      renderRows([...others, ...filesIn(undefined)]);
    },
  };
}

/** Databases and packs each have a frame with this list, and only one of them is in view. */
function focusRow(selector: string): void {
  document.querySelector<HTMLElement>(`.workbench:not([hidden]) .file-list ${selector}`)?.focus();
}
