import { CoreClient, type Replay, Stopped } from "./client.ts";
import type { Call, ChoreDoer } from "./protocol.ts";

const MOST_WORKERS = 8;
/** Another worker is worth starting for this many files. */
const FILES_PER_WORKER = 200;
const LARGEST_SHARE = 100;

/** Gives each share of a list to `work`, with its number. */
type Work<T> = (call: Call, some: T[], share: number) => Promise<void>;

/**
 * Shares the work on many files out between workers, one for each core, which last as long as it
 * does. They share no memory, so the page needs no isolation. Fails with `Stopped` once aborted.
 */
export async function shareOut<T>(
  replay: Replay,
  files: T[],
  work: Work<T>,
  signal?: AbortSignal,
): Promise<void> {
  const size = Math.min(LARGEST_SHARE, Math.ceil(files.length / LARGEST_SHARE));
  const wanted = Math.ceil(files.length / FILES_PER_WORKER);
  const length = Math.min(MOST_WORKERS, navigator.hardwareConcurrency, wanted);
  const workers = Array.from({ length }, () => new CoreClient(replay));
  const stop = (): void => {
    for (const worker of workers) worker.close();
  };
  let next = 0;
  signal?.addEventListener("abort", stop);
  try {
    await Promise.all(
      workers.map(async ({ call }) => {
        for (let share = next++; share * size < files.length; share = next++) {
          if (signal?.aborted) throw new Stopped();
          await work(call, files.slice(share * size, (share + 1) * size), share);
        }
      }),
    );
  } finally {
    signal?.removeEventListener("abort", stop);
    stop();
  }
}

/** Does the chores of a worker's whole-mod jobs on every core. */
export function choreDoer(replay: Replay): ChoreDoer {
  return async ({ chore, all }, report, signal) => {
    const answers: (Uint8Array | null)[][] = [];
    let done = 0;
    const work: Work<string[]> = async (call, some, share) => {
      answers[share] = await call("mods.doChores", { chore, all: some });
      done += some.length;
      report({ task: "Reading", done, all: all.length });
    };
    await shareOut(replay, all, work, signal);
    return answers.flat();
  };
}
