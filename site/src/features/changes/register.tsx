import { effect, signal } from "@preact/signals";
import type { VNode } from "preact";
import { count, number, sentence } from "../../base/wording.ts";
import { Comparison, changesOf } from "../../model/comparison.ts";
import type { Database } from "../../model/database.ts";
import type { Session } from "../../model/session.ts";
import type { Change } from "../../platform/core/types.ts";
import { Button, Card } from "../../ui/buttons.tsx";
import { ChangeBrowser } from "../../ui/change-browser.tsx";
import { ask } from "../../ui/dialog.tsx";
import { addCommandsOn } from "../../workbench/commands.ts";
import { chooseOtherFile } from "../../workbench/opening/other-file.ts";
import { focusIn, panes } from "../../workbench/panes.ts";
import { addBottomPanel, registry } from "../../workbench/registry.ts";
import { downloadDatabasePatch } from "../../workbench/saving/download.ts";
import { goToChange } from "./go-to-change.ts";
import { revert } from "./revert.ts";

/** Comparisons with another file, which take the place of a database's own changes. */
const compared = signal(new Map<Database, Comparison>());

/** What differs in the database in view: from what was opened, or from another file. */
export function registerChanges(session: Session): void {
  addBottomPanel({
    id: "changes",
    title: "Changes",
    applies: () => !!session.database,
    Tally,
    Body,
  });
  registry.topBar.push(ChangesButton);
  addCommandsOn(
    () => session.database,
    [
      {
        id: "changes.compare",
        title: "Compare with another file…",
        inMore: "See what differs, and take it over",
        run: (file) => compare(session, file),
      },
    ],
  );
  effect(() => {
    const { databases } = session;
    for (const { file, other } of compared.peek().values()) {
      if (!databases.includes(file) || (other?.entry && !databases.includes(other)))
        setOther(session, file, undefined);
    }
  });
}

function setOther(session: Session, file: Database, other: Database | undefined): void {
  const all = new Map(compared.peek());
  const former = all.get(file);
  former?.end();
  if (former?.other) void session.release(former.other);
  if (other) all.set(file, new Comparison(file, other));
  else all.delete(file);
  compared.value = all;
}

async function compare(session: Session, file: Database): Promise<void> {
  const other = await chooseOtherFile(session, file, {
    title: `Compare ${file.name} with…`,
    purpose: "You will see what differs, and can take any difference over into this file.",
  });
  if (!other) return;
  setOther(session, file, other);
  panes.showBottom("changes");
}

function comparisonOf({ database }: Session): Comparison | undefined {
  return database && (compared.value.get(database) ?? changesOf(database));
}

function ChangesButton({ session: { database } }: { session: Session }): VNode | null {
  if (!database) return null;
  const { changes } = changesOf(database);
  return (
    <Button look="quiet changes-button" onClick={() => panes.showBottom("changes")}>
      {changes ? `Changes (${number(changes.length)})` : "Changes"}
    </Button>
  );
}

function Tally({ session }: { session: Session }): VNode {
  const comparison = comparisonOf(session);
  const total = comparison?.changes?.length;
  const amount = total === undefined ? "" : total === 0 ? "None" : number(total);
  return (
    <span class="label muted">
      {comparison?.other && total ? `${amount} against another file` : amount}
    </span>
  );
}

function Body({ session }: { session: Session }): VNode | null {
  const comparison = comparisonOf(session);
  if (!comparison) return null;
  const { file, other, changes } = comparison;
  const notice = noticeFor(comparison);
  const subject = `Compared with ${other?.name ?? file.source.base?.name ?? "the file as it was opened"}`;

  const actions = (change: Change): VNode => (
    <>
      {change.page !== null && (
        <Button look="small" onClick={() => goToChange(session, file, change)}>
          Go to
        </Button>
      )}
      <Button
        key="revert"
        look="small"
        title={other ? `Make this as it is in ${other.name}` : "Put this back as it was"}
        onClick={async () => {
          await revert(session, comparison, change);
          if (!comparison.changes?.length) focusIn(".changes .tools button");
        }}
      >
        {other ? "Take over" : "Revert"}
      </Button>
    </>
  );

  return (
    <div class="changes">
      <div class="change-bar tools">
        <span class="label muted" title={subject}>
          {subject}
        </span>
        <Button
          look="small"
          onClick={() => (other ? setOther(session, file, undefined) : compare(session, file))}
        >
          {other ? "Stop comparing" : "Compare with another file…"}
        </Button>
        {!notice && (
          <Button
            look="small"
            onClick={() =>
              other
                ? downloadComparison(session, file, other)
                : downloadDatabasePatch(session, file)
            }
          >
            Download as patch
          </Button>
        )}
      </div>
      {notice ? (
        <div class="panel-notice">
          <p>{notice}</p>
          {file.errors > 0 && (
            <Button look="small" onClick={() => panes.showBottom("problems")}>
              Show problems
            </Button>
          )}
        </div>
      ) : (
        <ChangeBrowser
          key={comparison}
          changes={changes ?? []}
          headings={other && ["The other file", "This file"]}
          actions={actions}
        />
      )}
    </div>
  );
}

/** What to say in place of the list. */
function noticeFor({ file, other, result: { value: result } }: Comparison): string | undefined {
  if (file.errors > 0)
    return `The text has ${count(file.errors, "error")}. Changes are listed again once it has none.`;
  if (other && other.errors > 0) return `${other.name} has errors, so it cannot be compared.`;
  if (!result || (!result.ok && result.error.kind === "has-errors")) return "Comparing…";
  if (!result.ok) return sentence(result.error.message);
  if (result.value.length > 0) return undefined;
  return other
    ? "The two files mean the same."
    : "Nothing has changed. Edit a user, or drop a patch on this page.";
}

async function downloadComparison(
  session: Session,
  file: Database,
  other: Database,
): Promise<void> {
  const way = await ask<[Database, Database]>("Which way should the patch go?", (answer) => ({
    body: (
      <>
        <p>A patch turns one file into the other. To share a mod, start from the original.</p>
        <Card
          label="From this file to the other"
          detail={`Turns ${file.name} into ${other.name}`}
          onClick={() => answer([other, file])}
        />
        <Card
          label="From the other file to this one"
          detail={`Turns ${other.name} into ${file.name}`}
          onClick={() => answer([file, other])}
        />
      </>
    ),
    dismiss: "Cancel",
  }));
  if (way) await downloadDatabasePatch(session, ...way);
}
