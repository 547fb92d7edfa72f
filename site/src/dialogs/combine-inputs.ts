import type { Failure } from "../core/types.ts";
import type { Combiner, Input } from "../model/combiner.ts";
import { h, renderer, type View } from "../ui/dom.ts";
import { iconButton } from "../ui/icons.ts";
import { count } from "../ui/wording.ts";
import { explanation } from "./failure.ts";

const KINDS: Record<Input["kind"], string> = { binary: "Binary", text: "Text", patch: "Patch" };

interface Row {
  id: number;
  label: string;
  /** "Original" or "Mod 2", and "File 2" until there is an original. */
  role: string;
  detail: string;
  mayBeOriginal: boolean;
  original: boolean;
  failure: Failure | undefined;
}

/** The files of Combine mods, and which of them is the original. */
export function createInputList(combiner: Combiner): View {
  const element = h("ul", { class: "combine-inputs", "aria-label": "Files to combine" });
  const renderRows = renderer<Row[]>(element, (rows) => rows.map(buildRow));

  function withInput(id: number, act: (input: Input) => Promise<void>): void {
    const input = combiner.inputs.find((candidate) => candidate.id === id);
    if (input) void act(input);
  }

  function buildRow({
    id,
    label,
    role,
    detail,
    mayBeOriginal,
    original,
    failure,
  }: Row): HTMLElement {
    const radio = h("input", {
      type: "radio",
      name: "original",
      checked: original,
      "aria-label": `${label} is the original`,
      "data-key": `original-${id}`,
    });
    radio.addEventListener("change", () => withInput(id, (input) => combiner.setOriginal(input)));
    const remove = iconButton("close", `Remove ${label}`, () => {
      withInput(id, (input) => combiner.remove(input));
    });
    remove.dataset.key = `remove-${id}`;
    return h(
      "li",
      { class: original ? "original" : undefined },
      h("span", { class: "role" }, role),
      h("div", { class: "about" }, h("strong", {}, label), h("span", { class: "muted" }, detail)),
      mayBeOriginal && h("label", {}, radio, "is the original"),
      remove,
      failure && h("div", { class: "complaint", role: "alert" }, ...explanation(failure)),
    );
  }

  function toRow(input: Input): Row {
    const { outcome } = combiner;
    const mod = combiner.mods.indexOf(input);
    const changes = outcome?.ok && outcome.value.changes.filter((change) => change.mod === mod);
    // The exact size is often all that tells two files apart.
    const facts = [KINDS[input.kind], count(input.source.bytes.length, "byte")];
    if (changes && mod >= 0) facts.push(count(changes.length, "change"));
    return {
      id: input.id,
      label: input.source.name,
      role: mod < 0 ? "Original" : `${combiner.original ? "Mod" : "File"} ${mod + 1}`,
      detail: facts.join(" · "),
      mayBeOriginal: input.kind === "binary",
      original: mod < 0,
      failure: combiner.failureOf(input),
    };
  }

  return {
    element,
    render() {
      element.hidden = combiner.inputs.length === 0;
      renderRows(combiner.inputs.map(toRow));
    },
  };
}
