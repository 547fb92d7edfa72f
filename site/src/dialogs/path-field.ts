import { faultOfZipPath, toZipPath } from "../model/mod-path.ts";
import { h } from "../ui/dom.ts";

let fields = 0;

/** Where one file goes in a zip. */
export class PathField {
  readonly element: HTMLElement;
  readonly #input: HTMLInputElement;
  readonly #include: HTMLInputElement;
  readonly #fault: HTMLElement;

  /** An optional file has a tick box, and can be left out. */
  constructor(name: string, path: string, { optional = false } = {}) {
    const id = `path-fault-${++fields}`;
    this.#fault = h("small", { id, class: "fault", role: "alert" });
    this.#input = h("input", {
      value: path,
      "aria-label": `Path of ${name}`,
      "aria-describedby": id,
      spellcheck: "false",
      autocomplete: "off",
      autocapitalize: "off",
    });
    this.#include = h("input", { type: "checkbox", checked: true });
    const heading = optional ? h("label", {}, this.#include, name) : h("strong", {}, name);
    this.element = h("div", { class: "field path-field" }, heading, this.#input, this.#fault);
  }

  get path(): string {
    return toZipPath(this.#input.value);
  }

  get included(): boolean {
    return this.#include.checked;
  }

  /** Shows what is wrong with the path, and says whether all is well. */
  validate(all: PathField[], otherFault?: string): boolean {
    const others = all.filter((other) => other !== this && other.included).map(({ path }) => path);
    const fault = this.included ? (faultOfZipPath(this.path, others) ?? otherFault) : undefined;
    this.#input.disabled = !this.included;
    this.#input.ariaInvalid = String(fault !== undefined);
    if (this.#fault.textContent !== (fault ?? "")) this.#fault.textContent = fault ?? "";
    return fault === undefined;
  }
}
