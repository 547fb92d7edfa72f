import type { Call } from "../platform/core/protocol.ts";
import type { Database } from "./database.ts";
import type { Location } from "./navigation.ts";
import type { PageBuffer } from "./page-buffer.ts";

/** A page as it is at one moment. Offsets into that text can be followed through later edits. */
export class Mark {
  readonly file: Database;
  readonly buffer: PageBuffer;
  readonly #version: number;

  constructor({ file, buffer }: Pick<Location, "file" | "buffer">) {
    this.file = file;
    this.buffer = buffer;
    this.#version = buffer.version;
  }

  get page(): number {
    return this.buffer.page;
  }

  /** Whether the page still has that text. */
  get current(): boolean {
    return this.buffer.version === this.#version && !this.buffer.removed;
  }

  /** Where an offset into that text is now. */
  follow(offset: number): number {
    return this.buffer.follow(offset, this.#version);
  }

  followRange({ from, to }: { from: number; to: number }): { from: number; to: number } {
    const start = this.follow(from);
    return { from: start, to: Math.max(start, this.buffer.follow(to, this.#version, -1)) };
  }

  /** Asks about that text. Gives nothing if it has been edited by the time of the request's turn. */
  query<T>(
    request: (call: Call, key: number, page: number) => Promise<T>,
    wanted = (): boolean => true,
  ): Promise<T | undefined> {
    return this.file.query(
      (call, key) => request(call, key, this.page),
      () => this.current && wanted(),
    );
  }
}
