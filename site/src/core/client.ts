import { SerialQueue } from "../model/serial-queue.ts";
import { Signal } from "../model/signal.ts";
import { Connection, WorkerDied } from "./connection.ts";
import type { Call } from "./protocol.ts";

/** Calls the core in its worker, in order. A dead worker is replaced, and the call tried once more. */
export class CoreClient {
  readonly restarted = new Signal();
  readonly #queue = new SerialQueue();
  readonly #replay: (call: Call) => Promise<void>;
  #connection: Connection | undefined;

  /** `replay` brings a new worker up to date, using only the `call` that it is given. */
  constructor(replay: (call: Call) => Promise<void>) {
    this.#replay = replay;
  }

  async start(): Promise<void> {
    await this.#queue.run(() => this.#connect());
  }

  readonly call: Call = (method, ...args) =>
    this.#queue.run(async () => {
      const attempt = async () => (await this.#connect()).call(method, ...args);
      return attempt().catch((error: unknown) => {
        if (error instanceof WorkerDied) return attempt();
        throw error;
      });
    });

  async #connect(): Promise<Connection> {
    const former = this.#connection;
    if (former?.alive) return former;
    const connection = new Connection();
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
