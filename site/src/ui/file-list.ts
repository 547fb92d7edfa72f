import type { Module } from "../core/types.ts";
import { closeFile } from "../flows/close-file.ts";
import type { OpenFile } from "../model/open-file.ts";
import type { Session } from "../model/session.ts";
import { button, h, renderer, type View } from "./dom.ts";
import { icon, iconButton } from "./icons.ts";
import { dot, errorBadge } from "./marks.ts";

interface Row {
  key: number;
  name: string;
  module: Module;
  unsaved: boolean;
  errors: number;
  current: boolean;
}

export function createFileList(session: Session): View {
  const list = h("ul", { class: "file-list", "aria-label": "Open files" });
  const renderRows = renderer<Row[]>(list, (rows) => rows.map(buildRow));

  function buildRow({ key, name, module, unsaved, errors, current }: Row): HTMLElement {
    const file = session.files.find((open) => open.key === key);
    const close = iconButton("close", `Close ${name}`, async () => {
      if (file) await closeFile(session, file);
      if (!close.isConnected) list.querySelector("button")?.focus();
    });
    close.dataset.key = `close-${key}`;
    return h(
      "li",
      { class: current ? "current" : undefined },
      button(
        { class: "row", "aria-current": current, "data-key": `file-${key}` },
        () => session.activate(file),
        icon(module),
        h("span", { class: "label", title: name }, name),
        unsaved && dot("not downloaded yet"),
        errors > 0 && errorBadge(errors),
      ),
      close,
    );
  }

  const toRow = (file: OpenFile): Row => ({
    key: file.key,
    name: file.name,
    module: file.info.module,
    unsaved: file.unsaved,
    errors: file.problems.errors.length,
    current: file === session.active,
  });

  return {
    element: h("div", { class: "files" }, h("h2", { class: "caption" }, "Files"), list),
    render: () => renderRows(session.files.map(toRow)),
  };
}
