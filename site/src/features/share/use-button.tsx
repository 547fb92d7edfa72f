import type { ComponentChildren } from "preact";
import type { CheckedSnippet } from "../../platform/core/services/share.ts";
import { Button } from "../../ui/buttons.tsx";

/** Offers to put a snippet into the reader's own file, if it is one that can be. */
export function offerToUse({ kind, copy }: CheckedSnippet, use: () => unknown): ComponentChildren {
  if (kind === "patch")
    return (
      <Button look="small primary" onClick={use}>
        Apply to my file
      </Button>
    );
  return (
    copy && (
      <Button look="small" onClick={use}>
        Add to my file
      </Button>
    )
  );
}
