import { supplyNeeds } from "../files/sharing.ts";
import type { Call, PageMessage, WorkerMessage } from "./protocol.ts";
import type { Progress } from "./types.ts";
import workerUrl from "./worker.ts?worker&url";

export class WorkerDied extends Error {
  constructor(reason: string) {
    super(`Linkwright’s background worker stopped (${reason}).`);
  }
}

let importer: string | undefined;

/** A worker must come from its page's origin, so on a wiki's page a blob imports the real one. */
function workerScript(): string {
  const { href, origin } = new URL(workerUrl, import.meta.url);
  if (origin === location.origin) return href;
  const script = `import ${JSON.stringify(href)};`;
  importer ??= URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  return importer;
}

/** One worker, from its start to its death. A call must be answered before the next is made. */
export class Connection {
  readonly #worker = new Worker(workerScript(), { type: "module" });
  #pending: { resolve(value: unknown): void; reject(error: Error): void } | undefined;
  #death: WorkerDied | undefined;
  readonly #onProgress: (progress: Progress) => void;

  constructor(onProgress: (progress: Progress) => void) {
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
    this.#pending?.reject(this.#death);
  }

  #receive(message: WorkerMessage): void {
    switch (message.kind) {
      case "reply":
        this.#pending?.resolve(message.value);
        break;
      case "needs":
        void supplyNeeds(message.needs).then((supply) =>
          this.#worker.postMessage({ supply } satisfies PageMessage),
        );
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
