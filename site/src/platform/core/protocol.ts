import type { Chores } from "../../../../wasm/src/files.ts";
import type { Needs, Supply } from "../files/sharing.ts";
import type { Requests } from "./requests.ts";
import type { Progress } from "./types.ts";

export type Method = keyof Requests;

export type Call = <M extends Method>(
  method: M,
  ...args: Parameters<Requests[M]>
) => Promise<ReturnType<Requests[M]>>;

/** The name of a worker that is started before there is work for it. */
export const AHEAD = "ahead";

/** One for each chore. The worker does those itself that have `null`. */
export type Answers = (Uint8Array | null)[];

export type ChoreDoer = (
  chores: Chores,
  report: (progress: Progress) => void,
  signal: AbortSignal,
) => Promise<Answers>;

/** Only one request is under way at a time, so a reply needs no id. */
export type PageMessage =
  { method: Method; args: unknown[] } | { supply: Supply; answers: Answers };

export type WorkerMessage =
  | { kind: "reply"; value: unknown }
  /** The request is made again once the page has supplied these. */
  | { kind: "needs"; needs: Needs; chores?: Chores }
  | { kind: "progress"; progress: Progress }
  /** The core threw, and its memory can no longer be trusted. */
  | { kind: "crashed"; reason: string }
  /** The worker holds this Web Lock for as long as it lives. */
  | { kind: "alive"; lock: string };
