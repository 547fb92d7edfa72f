import { loadWorkspace } from "./load.ts";
import type { Request, WorkerMessage } from "./protocol.ts";
import { answerWith } from "./requests.ts";

const answer = loadWorkspace().then(answerWith);
// It may fail before the first request comes, which is the one to report it.
answer.catch(() => {});

function send(message: WorkerMessage): void {
  postMessage(message);
}

addEventListener("message", async ({ data }: MessageEvent<Request>) => {
  try {
    send({ kind: "reply", value: (await answer)(data.method, data.args) });
  } catch (error) {
    send({ kind: "crashed", reason: error instanceof Error ? error.message : String(error) });
  }
});

// No event tells a page that its worker was ended from outside, but a released lock does.
// Where locks are missing or denied, only crashes are noticed.
const lock = `linkwright-worker-${Math.random()}`;
navigator.locks
  ?.request(lock, () => new Promise(() => send({ kind: "alive", lock })))
  .catch(() => {});
