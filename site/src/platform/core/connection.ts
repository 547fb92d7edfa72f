import type { Chores } from "../../../../wasm/src/files.ts";
import { type Needs, supplyNeeds } from "../files/sharing.ts";
import { newWorker } from "./new-worker.ts";
import type { Call, ChoreDoer, PageMessage, WorkerMessage } from "./protocol.ts";
import type { Progress } from "./types.ts";

export class WorkerDied extends Error {
  constructor(reason: string) {
    super(`Linkwright’s background worker stopped (${reason}).`);
  }
}

/** One worker, from its start to its death. A call must be answered before the next is made. */
export class Connection {
  readonly #worker = newWorker();
  #pending: { resolve(value: unknown): void; reject(error: Error): void } | undefined;
  #death: WorkerDied | undefined;
  readonly #onProgress: (progress: Progress) => void;
  readonly #doChores: ChoreDoer | undefined;
  readonly #life = new AbortController();

  constructor(onProgress: (progress: Progress) => void, doChores?: ChoreDoer) {
    this.#doChores = doChores;
    this.#onProgress = onProgress;
    this.#worker.addEventListener("message", ({ data }) => this.#receive(data));
    this.#worker.addEventListener("messageerror", () => this.end("its reply was unreadable"));
    this.#worker.addEventListener("error", (event) => {
      event.preventDefault();
      this.end(event.message || "it could not be loaded");
    });
  }

  get alive(): boolean {
    return !this.#death;
  }

  readonly call: Call = (method, ...args) =>
    new Promise((resolve, reject) => {
      if (this.#death) return reject(this.#death);
      this.#pending = { resolve, reject };
      this.#worker.postMessage({ method, args } satisfies PageMessage);
    });

  end(reason: string): void {
    this.#death ??= new WorkerDied(reason);
    this.#worker.terminate();
    this.#life.abort();
    this.#pending?.reject(this.#death);
  }

  async #supply(needs: Needs, chores: Chores | undefined): Promise<void> {
    const supply = await supplyNeeds(needs);
    const done = chores && this.#doChores?.(chores, this.#onProgress, this.#life.signal);
    // If the helpers fail, the worker does it all.
    const answers = (await done?.catch(() => [])) ?? [];
    this.#worker.postMessage({ supply, answers } satisfies PageMessage);
  }

  #receive(message: WorkerMessage): void {
    switch (message.kind) {
      case "reply":
        this.#pending?.resolve(message.value);
        break;
      case "needs":
        void this.#supply(message.needs, message.chores);
        break;
      case "progress":
        this.#onProgress(message.progress);
        break;
      case "crashed":
        this.end(message.reason);
        break;
      case "alive":
        void navigator.locks.request(message.lock, () => this.end("the browser ended it"));
        break;
    }
  }
}
