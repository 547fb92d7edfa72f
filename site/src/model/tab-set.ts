import type { PageBuffer } from "./page-buffer.ts";

/** The pages of a file that have a tab. Closing a tab leaves its buffer, and its edits, alone. */
export class TabSet {
  #buffers: PageBuffer[] = [];
  #active: PageBuffer | undefined;

  get buffers(): readonly PageBuffer[] {
    return this.#buffers;
  }

  get active(): PageBuffer | undefined {
    return this.#active;
  }

  show(buffer: PageBuffer): void {
    if (!this.#buffers.includes(buffer)) this.#buffers.push(buffer);
    this.#active = buffer;
  }

  close(page: number): void {
    const index = this.#buffers.findIndex((buffer) => buffer.page === page);
    this.#buffers = this.#buffers.filter((buffer) => buffer.page !== page);
    if (this.#active?.page === page) this.#active = this.#buffers[index] ?? this.#buffers.at(-1);
  }
}
