import { signal } from "@preact/signals";
import { Emitter } from "../../base/emitter.ts";
import { SerialQueue } from "../../base/serial-queue.ts";
import { Connection, WorkerDied } from "./connection.ts";
import type { Call, ChoreDoer } from "./protocol.ts";
import type { Progress } from "./types.ts";

export class Stopped extends Error {}

/** Brings a new worker up to date, using only the `call` that it is given. */
export type Replay = (call: Call) => Promise<void>;

/** Calls the core in its worker, in order. A dead worker is replaced, and the call tried once more. */
export class CoreClient {
  readonly restarted = new Emitter();
  /** How far the call under way is, if it is a long one. */
  readonly progress = signal<Progress | undefined>(undefined);
  readonly #queue = new SerialQueue();
  readonly #replay: Replay;
  readonly #doChores: ChoreDoer | undefined;
  #connection: Connection | undefined;
  #stops = 0;
  #isClosed = false;

  constructor(replay: Replay, doChores?: ChoreDoer) {
    this.#replay = replay;
    this.#doChores = doChores;
  }

  async start(): Promise<void> {
    await this.#queue.run(() => this.#connect());
  }

  readonly call: Call = (method, ...args) => {
    const stops = this.#stops;
    const attempt = async () => {
      if (stops !== this.#stops || this.#isClosed) throw new Stopped();
      return (await this.#connect()).call(method, ...args);
    };
    return this.#queue.run(() =>
      attempt()
        .catch((error: unknown) => {
          if (error instanceof WorkerDied) return attempt();
          throw error;
        })
        .finally(() => {
          this.progress.value = undefined;
        }),
    );
  };

  /** Every call so far fails with `Stopped`. */
  stop(): void {
    this.#stops += 1;
    this.#end();
  }

  /** So does every later one. */
  close(): void {
    this.#isClosed = true;
    this.#end();
  }

  /** Later calls go to a new worker, which is brought up to date. */
  renew(): void {
    void this.#queue.run(async () => this.#end());
  }

  #end(): void {
    this.#connection?.end("it was no longer needed");
    this.#connection = undefined;
  }

  async #connect(): Promise<Connection> {
    const former = this.#connection;
    if (former?.alive) return former;
    const connection = new Connection((progress) => {
      this.progress.value = progress;
    }, this.#doChores);
    this.#connection = connection;
    try {
      await this.#replay(connection.call);
    } catch (error) {
      connection.end("it could not be brought up to date");
      throw error;
    }
    if (former) this.restarted.emit();
    return connection;
  }
}
