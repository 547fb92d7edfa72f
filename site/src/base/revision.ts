import { signal } from "@preact/signals";

/** Stands for something that is changed in place, so that what has read it follows it. */
export class Revision {
  readonly #count = signal(0);

  read(): number {
    return this.#count.value;
  }

  raise(): void {
    this.#count.value = this.#count.peek() + 1;
  }
}
