import type { ComponentChildren, VNode } from "preact";
import { count } from "../../base/wording.ts";
import type { Database } from "../../model/database.ts";
import type { CopyRequest, Failure, PatchKind, Proposal } from "../../platform/core/types.ts";
import { Button, DropZone } from "../../ui/buttons.tsx";
import { ChangeBrowser } from "../../ui/change-browser.tsx";
import { ask } from "../../ui/dialog.tsx";
import { Complaint, ProblemBox } from "../../ui/failure.tsx";
import { VERBATIM } from "../../ui/rendering.ts";

const DEFINES_PAGE = 0;

interface Wording {
  action: string;
  dismiss?: string;
  notes?: string[];
}

/** Shows what a command would do, and says whether to go ahead. */
export async function previewProposal(
  title: string,
  { changes, edits = [], warnings }: Omit<Proposal, "edits"> & Partial<Proposal>,
  { action, dismiss = "Cancel", notes = [] }: Wording,
): Promise<boolean> {
  const any = changes.length > 0;
  const users = edits.filter(({ page }) => page !== DEFINES_PAGE).length;
  const accepted = await ask<true>(title, (answer) => ({
    body: (
      <>
        <p>
          {any
            ? `${count(changes.length, "change")}${users > 0 ? ` to ${count(users, "user")}` : ""}. One Undo takes it all back.`
            : "This changes nothing: the file already has all of it."}
        </p>
        {notes.length > 0 && (
          <ul class="muted">
            {notes.map((note) => (
              <li key={note}>{note}</li>
            ))}
          </ul>
        )}
        {any && <ChangeBrowser changes={changes} />}
        {warnings.length > 0 && (
          <>
            <h3>{count(warnings.length, "warning")}</h3>
            <ProblemBox label="Warnings" problems={warnings} />
          </>
        )}
      </>
    ),
    dismiss: any ? dismiss : "Close",
    actions: any && (
      <Button look="primary" autofocus onClick={() => answer(true)}>
        {action}
      </Button>
    ),
    wide: any,
  }));
  return accepted === true;
}

export function describeWanted(kind: PatchKind | undefined): string {
  if (kind === "ELink")
    return "the game’s effect database, such as ELink2DB.sbelnk or elink2.Product.110.belnk.zs";
  if (kind === "SLink")
    return "the game’s sound database, such as SLink2DB.sbslnk or slink2.Product.110.bslnk.zs";
  return `the game’s ${kind === "text" ? "file" : (kind ?? "database")} that it was made for`;
}

/** Dismissing it keeps the patch for later. */
export function askForPatchTarget(
  patch: string,
  kind: PatchKind,
): Promise<File[] | "discard" | undefined> {
  const noun = kind === "text" || kind === "pack" ? "file" : "database";
  return ask<File[] | "discard">(`Open the ${noun} for ${patch}`, (answer) => ({
    body: (
      <>
        <p>
          A patch holds only changes. Open {describeWanted(kind)}, and you will see what it would
          do.
        </p>
        <DropZone label={`Choose the ${noun}…`} onFiles={(file) => answer([file])} />
      </>
    ),
    dismiss: "Keep it for later",
    actions: <Button onClick={() => answer("discard")}>Discard the patch</Button>,
    onDrop: (...files) => answer(files),
  }));
}

/** `former` fills the form in again, and `failure` says why it would not do. */
export function askWhatToCopy(
  file: Database,
  source: Database,
  former: CopyRequest | undefined,
  failure: Failure | undefined,
): Promise<CopyRequest | undefined> {
  const users = source.pages.userTitles.map(toPath);
  const example = users[0] ?? "Teapot";
  const field = (
    key: "path" | "to" | "as",
    label: string,
    suggestions: string[],
    help: ComponentChildren,
  ): VNode => (
    <div class="field">
      <label for={`copy-${key}`}>{label}</label>
      <input
        id={`copy-${key}`}
        name={key}
        defaultValue={former?.[key]}
        required={key === "path"}
        list={suggestions.length > 0 ? `copy-${key}-list` : undefined}
        aria-describedby={`copy-${key}-help`}
        {...VERBATIM}
      />
      <datalist id={`copy-${key}-list`}>
        {suggestions.map((value) => (
          <option value={value} />
        ))}
      </datalist>
      <small id={`copy-${key}-help`} class="muted">
        {help}
      </small>
    </div>
  );
  return ask<CopyRequest>(`Copy from ${source.name}`, (answer) => {
    function submit(event: SubmitEvent & { currentTarget: HTMLFormElement }): void {
      event.preventDefault();
      const data = new FormData(event.currentTarget);
      const read = (key: string): string | undefined => String(data.get(key)).trim() || undefined;
      const replace = event.submitter?.id === "copy-replace";
      answer({ path: read("path") ?? "", to: read("to"), as: read("as"), replace });
    }
    return {
      body: (
        <>
          {failure && <Complaint reason={failure} />}
          <form id="copy-form" class="fields" onSubmit={submit}>
            {field(
              "path",
              "User or call table",
              users,
              <>
                A user, such as <code>{example}</code>, or one of its call tables, as{" "}
                <code>{example}/Key</code>.
              </>,
            )}
            {field(
              "to",
              "Destination (optional)",
              file.pages.userTitles.map(toPath),
              `For a call table: the user or container in ${file.name} that gets it. Otherwise it goes to the user of the same name.`,
            )}
            {field("as", "New name (optional)", [], "The copy’s name or key.")}
          </form>
        </>
      ),
      dismiss: "Cancel",
      actions: (
        <>
          <button type="submit" class="button primary" form="copy-form">
            Preview
          </button>
          {failure?.message.includes(" already has ") && (
            <button type="submit" class="button" form="copy-form" id="copy-replace">
              Replace mine…
            </button>
          )}
        </>
      ),
    };
  });
}

function toPath(name: string): string {
  return /^[\p{L}\p{N}_]+$/u.test(name) ? name : JSON.stringify(name);
}
