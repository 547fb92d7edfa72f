import { compileCore, workspaceOf } from "./load.ts";
import { AHEAD, type PageMessage, type WorkerMessage } from "./protocol.ts";
import { rehearse } from "./rehearsal.ts";
import { answerWith } from "./requests.ts";
import { SuppliedFiles } from "./supplied-files.ts";

const PROGRESS_EVERY_MS = 100;

let nextProgress = 0;
const files = new SuppliedFiles();
const core = compileCore();
const answer = core.then(async (module) => {
  const workspace = await workspaceOf(module, files);
  workspace.bridge.onProgress((progress) => {
    if (performance.now() < nextProgress) return;
    nextProgress = performance.now() + PROGRESS_EVERY_MS;
    send({ kind: "progress", progress });
  });
  return answerWith(workspace, files);
});
// It may fail before the first request comes, which is the one to report it.
answer.then(
  async () => self.name === AHEAD && rehearse(await workspaceOf(await core), () => !hasHadFile),
  () => {},
);

let request = { method: "", args: [] as unknown[] };
let round = 0;
let hasHadFile = false;

function send(message: WorkerMessage): void {
  postMessage(message);
}

addEventListener("message", async ({ data }: MessageEvent<PageMessage>) => {
  try {
    if ("supply" in data) {
      files.take(data.supply, data.answers);
      round += 1;
    } else {
      [request, round] = [data, 0];
      hasHadFile ||= data.method === "identify";
    }
    const value = (await answer)(request.method, request.args);
    const needs = files.takeNeeds(round);
    send(needs ? { kind: "needs", ...needs } : { kind: "reply", value });
  } catch (error) {
    send({ kind: "crashed", reason: error instanceof Error ? error.message : String(error) });
  }
});

// No event tells a page that its worker was ended from outside, but a released lock does.
// Where locks are missing or denied, only crashes are noticed.
function holdLock(): void {
  const lock = `linkwright-worker-${Math.random()}`;
  navigator.locks
    ?.request(lock, () => new Promise(() => send({ kind: "alive", lock })))
    .catch(() => {});
}
addEventListener("message", holdLock, { once: true });
