import type { Needs, Supply } from "../files/sharing.ts";
import type { Requests } from "./requests.ts";
import type { Progress } from "./types.ts";

export type Method = keyof Requests;

export type Call = <M extends Method>(
  method: M,
  ...args: Parameters<Requests[M]>
) => Promise<ReturnType<Requests[M]>>;

/** Only one request is under way at a time, so a reply needs no id. */
export type PageMessage = { method: Method; args: unknown[] } | { supply: Supply };

export type WorkerMessage =
  | { kind: "reply"; value: unknown }
  /** The request is made again once the page has supplied these. */
  | { kind: "needs"; needs: Needs }
  | { kind: "progress"; progress: Progress }
  /** The core threw, and its memory can no longer be trusted. */
  | { kind: "crashed"; reason: string }
  /** The worker holds this Web Lock for as long as it lives. */
  | { kind: "alive"; lock: string };
