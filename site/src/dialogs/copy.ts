import type { CopyRequest, Failure } from "../core/types.ts";
import type { OpenFile } from "../model/open-file.ts";
import { type Child, h } from "../ui/dom.ts";
import { ask } from "./dialog.ts";
import { explanation } from "./failure.ts";

/** `former` fills the form in again, and `failure` says why it would not do. */
export function askWhatToCopy(
  file: OpenFile,
  source: OpenFile,
  former: CopyRequest | undefined,
  failure: Failure | undefined,
): Promise<CopyRequest | undefined> {
  const users = source.pages.userTitles.map(toPath);
  const example = users[0] ?? "Teapot";
  const path = field("path", "User or call table", former?.path, users, [
    "A user, such as ",
    h("code", {}, example),
    ", or one of its call tables, as ",
    h("code", {}, `${example}/Key`),
    ".",
  ]);
  const to = field("to", "Destination (optional)", former?.to, file.pages.userTitles.map(toPath), [
    `For a call table: the user or container in ${file.name} that gets it. `,
    "Otherwise it goes to the user of the same name.",
  ]);
  const name = field("as", "New name (optional)", former?.as, [], ["The copy’s name or key."]);
  path.input.required = true;
  const form = h(
    "form",
    { id: "copy-form", class: "fields" },
    path.element,
    to.element,
    name.element,
  );

  return ask<CopyRequest>(`Copy from ${source.name}`, (answer) => {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      answer({
        path: path.input.value.trim(),
        to: to.input.value.trim() || undefined,
        as: name.input.value.trim() || undefined,
      });
    });
    return {
      body: [
        failure && h("div", { class: "complaint", role: "alert" }, ...explanation(failure)),
        form,
      ],
      dismiss: "Cancel",
      actions: [h("button", { class: "button primary", form: form.id }, "Preview")],
    };
  });
}

function field(
  key: string,
  label: string,
  value: string | undefined,
  suggestions: string[],
  help: Child[],
): { element: HTMLElement; input: HTMLInputElement } {
  const id = `copy-${key}`;
  const input = h("input", {
    id,
    value,
    list: suggestions.length > 0 ? `${id}-list` : undefined,
    "aria-describedby": `${id}-help`,
    spellcheck: "false",
    autocomplete: "off",
    autocapitalize: "off",
  });
  const list = h("datalist", { id: `${id}-list` });
  for (const suggestion of suggestions) list.append(h("option", { value: suggestion }));
  const element = h(
    "div",
    { class: "field" },
    h("label", { for: id }, label),
    input,
    list,
    h("small", { id: `${id}-help`, class: "muted" }, ...help),
  );
  return { element, input };
}

function toPath(name: string): string {
  return /^[\p{L}\p{N}_]+$/u.test(name) ? name : JSON.stringify(name);
}
