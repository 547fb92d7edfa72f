import type { Action } from "@codemirror/lint";
import { Facet } from "@codemirror/state";
import type { Fix, FixableProblem } from "../platform/core/types.ts";

/** Makes a quick fix, whose place is given as it is now. */
export const fixHandler = Facet.define<(fix: Fix) => void>();

export function fixActions({ fixes = [] }: FixableProblem): Action[] {
  return fixes.map((fix) => ({
    name: fix.title,
    apply: (view, from, to) => view.state.facet(fixHandler)[0]?.({ ...fix, from, to }),
  }));
}
