import type { Session } from "../model/session.ts";
import { Stopped } from "../platform/core/client.ts";
import { withProgress } from "../ui/notices.tsx";

/** Shows how far the worker for whole mods is with `work`. Gives nothing if that is cancelled. */
export function asJob<T>(
  { jobs }: Session,
  label: string,
  work: Promise<T>,
): Promise<T | undefined> {
  return unlessStopped(withProgress(label, work, jobs));
}

export function unlessStopped<T>(work: Promise<T>): Promise<T | undefined> {
  return work.catch((error: unknown) => {
    if (error instanceof Stopped) return undefined;
    throw error;
  });
}
