import type { VNode } from "preact";
import { describeDraft, leftDrafts } from "../model/drafts/left-drafts.ts";
import { DRAFT_VERSION, type Draft } from "../platform/storage/draft-store.ts";
import { Button } from "./buttons.tsx";
import { classes } from "./rendering.ts";

/** Lists, on the first screen, the edits that earlier visits left. */
export function DraftOffers(): VNode | null {
  if (leftDrafts.offers.length === 0) return null;
  return (
    <div class="drafts">
      <h3 id="drafts-title">Edits that you have not downloaded</h3>
      <ul aria-labelledby="drafts-title">
        {leftDrafts.offers.map(({ draft, inUse }) => (
          <li key={draft.id} class="card">
            <DraftRow
              draft={draft}
              obstacle={
                inUse
                  ? "Open in another tab"
                  : draft.version > DRAFT_VERSION && "Needs a newer Linkwright"
              }
            />
          </li>
        ))}
      </ul>
    </div>
  );
}

/** The same list for beside the open files, where the first screen is out of sight. */
export function DraftList(): VNode | null {
  if (leftDrafts.restorable.length === 0) return null;
  return (
    <div class="left-drafts">
      <h2 class="caption">Not restored yet</h2>
      <ul aria-label="Edits that are not restored yet">
        {leftDrafts.restorable.map((draft) => (
          <li key={draft.id}>
            <DraftRow draft={draft} size="small" />
          </li>
        ))}
      </ul>
    </div>
  );
}

function DraftRow({
  draft,
  obstacle,
  size,
}: {
  draft: Draft;
  obstacle?: string | false;
  size?: string;
}): VNode {
  return (
    <>
      <div>
        <strong>{draft.name}</strong>
        <p class="muted">{describeDraft(draft)}</p>
      </div>
      {obstacle ? (
        <span class="muted">{obstacle}</span>
      ) : (
        <>
          <Button
            look={classes(size, "quiet")}
            label={`Discard ${draft.name}`}
            onClick={() => leftDrafts.run("discard", draft)}
          >
            Discard
          </Button>
          <Button
            look={classes(size, "primary")}
            label={`Restore ${draft.name}`}
            onClick={() => leftDrafts.run("restore", draft)}
          >
            Restore
          </Button>
        </>
      )}
    </>
  );
}
