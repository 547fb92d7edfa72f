// The frame's postMessage interface, which docs/wikis.md describes and later releases must keep.

import { Refusal } from "../features/share/snippet.ts";

const VERSION = 1;

export type FrameRequest = Record<string, unknown>;

type Notice =
  | { type: "ready" | "loaded" }
  | { type: "text"; text: string }
  | { type: "changed"; errors: number }
  | { type: "resize"; height: number }
  | { type: "error"; message: string };

/** Any origin will do: a frame's parent cannot change while the frame lives. */
export function tell(notice: Notice, id?: unknown): void {
  if (parent === window) return;
  parent.postMessage({ linkwright: VERSION, ...notice, ...(id !== undefined && { id }) }, "*");
}

/** Answers the embedding window alone, and in the order in which it asks. */
export function answerParent(
  answer: (request: FrameRequest) => Promise<Notice>,
  start: Promise<void>,
): void {
  let earlier = start;

  async function reply(request: FrameRequest): Promise<void> {
    try {
      if (request.linkwright !== VERSION) {
        throw new Refusal(`This Linkwright takes messages of version ${VERSION} only.`);
      }
      tell(await answer(request), request.id);
    } catch (error) {
      const message = error instanceof Error ? error.message : String(error);
      tell({ type: "error", message }, request.id);
    }
  }

  addEventListener("message", ({ source, data }) => {
    if (source !== parent || parent === window || data?.linkwright === undefined) return;
    earlier = earlier.then(() => reply(data));
  });
}
