import { signal } from "@preact/signals";
import { SerialQueue } from "../../base/serial-queue.ts";
import type { Mark } from "../../model/mark.ts";
import type { Form, Session } from "../../model/session.ts";
import type { FieldValue, Inspection } from "../../platform/core/types.ts";
import { toast } from "../../ui/notices.tsx";
import { tryEdit } from "../../workbench/editing/edit.ts";
import { focusIn } from "../../workbench/panes.ts";

/**
 * What is being inspected, and the typing in its fields. A field writes to the text when its typing
 * ends. A refused value stays in its field, with the reason under it; if the field goes, a toast says it.
 */
export class Subject implements Form {
  /** By the field's key. */
  readonly typed = signal(new Map<string, string>());
  readonly faults = signal(new Map<string, { label: string; reason: string }>());
  readonly #mark: Mark;
  readonly #at: number;
  readonly #refresh: () => Promise<void>;
  readonly #unwritten = new Map<string, () => unknown>();
  readonly #writes = new SerialQueue();
  #writing = 0;
  #hasLeft = false;

  constructor(mark: Mark, at: number, refresh: () => Promise<void>) {
    this.#mark = mark;
    this.#at = at;
    this.#refresh = refresh;
  }

  isAt(mark: Mark, at: number): boolean {
    return mark.buffer === this.#mark.buffer && mark.follow(at) === this.#mark.follow(this.#at);
  }

  get pending(): boolean {
    return this.#writing > 0 || this.#unwritten.size > 0;
  }

  /** `write` is called when the typing ends. */
  type(key: string, text: string, write: () => unknown): void {
    this.typed.value = new Map(this.typed.value).set(key, text);
    this.#unwritten.set(key, write);
  }

  endTyping(key: string): void {
    const write = this.#unwritten.get(key);
    this.#unwritten.delete(key);
    write?.();
  }

  /** Takes back what was typed, and any fault of it. */
  cancel(key: string): void {
    this.#unwritten.delete(key);
    this.typed.value = without(this.typed.value, key);
    this.faults.value = without(this.faults.value, key);
  }

  refuse(key: string, label: string, reason: string): void {
    this.faults.value = new Map(this.faults.value).set(key, { label, reason });
    if (this.#hasLeft) this.#announce();
  }

  /** `advice` is said in place of the core's reason for a refusal. Says whether it was written. */
  write(key: string, label: string, values: FieldValue[], advice?: string): Promise<boolean> {
    const mark = this.#mark;
    const text = this.typed.value.get(key);
    this.#writing += 1;
    return this.#writes.run(async () => {
      const outcome = await tryEdit(mark.file, (call, file) =>
        call("assist.setValues", file, mark.page, mark.follow(this.#at), values),
      ).finally(() => {
        this.#writing -= 1;
      });
      await this.#refresh();
      if ("refusal" in outcome) this.refuse(key, label, advice ?? outcome.refusal);
      else if (this.typed.value.get(key) === text) this.cancel(key);
      return "done" in outcome;
    });
  }

  async commit(): Promise<string[]> {
    for (const key of [...this.#unwritten.keys()]) this.endTyping(key);
    await this.#writes.run(async () => {});
    return this.#sentences;
  }

  resolve(how: "drop" | "correct"): void {
    if (how === "correct") focusIn(".inspector [aria-invalid=true]");
    else for (const key of this.faults.value.keys()) this.cancel(key);
  }

  /** Its fields are no longer shown. */
  leave(): void {
    this.#hasLeft = true;
    this.#announce();
    void this.commit();
  }

  get #sentences(): string[] {
    return [...this.faults.value.values()].map(
      ({ label, reason }) => `${label} was not changed. ${reason}`,
    );
  }

  #announce(): void {
    for (const said of this.#sentences) toast(said, { tone: "warning" });
    this.faults.value = new Map();
  }
}

function without<Value>(map: Map<string, Value>, key: string): Map<string, Value> {
  return new Map([...map].filter(([one]) => one !== key));
}

export interface Inspected {
  session: Session;
  mark: Mark;
  inspection: Inspection;
  subject: Subject;
}
