import { count, sentence } from "../../base/wording.ts";
import { type Document, isError } from "../../model/content.ts";
import type { Failure } from "../../platform/core/types.ts";
import { Button } from "../../ui/buttons.tsx";
import { ask } from "../../ui/dialog.tsx";
import { showFailure } from "../../ui/failure.tsx";

/** Says why a command failed. If it is for a document's own errors, leads to the first. */
export async function refuse(
  document: Document | undefined,
  failure: Failure,
  { title, doing }: { title: string; doing: string },
): Promise<void> {
  const first = document?.problems.find(isError);
  if (failure.kind !== "has-errors" || !document || !first) return showFailure(title, failure);
  const go = await ask<true>(
    `Fix ${count(document.errors, "error")} before ${doing}`,
    (answer) => ({
      body: (
        <>
          <p class="complaint">
            <strong>
              {document.titleOf(first.page)}, line {first.line}
            </strong>
            {sentence(first.message)}
          </p>
          <p class="muted">Its text can be downloaded as it is, from the menu beside Download.</p>
        </>
      ),
      dismiss: "Close",
      actions: (
        <Button look="primary" autofocus onClick={() => answer(true)}>
          Go to the first error
        </Button>
      ),
    }),
  );
  if (go) await document.entry?.project.session.goTo(document, first.page, first);
}
