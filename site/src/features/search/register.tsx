import { computed, signal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { count, number } from "../../base/wording.ts";
import { Database } from "../../model/database.ts";
import { Mark } from "../../model/mark.ts";
import type { Location } from "../../model/navigation.ts";
import type { Session } from "../../model/session.ts";
import type { Hit, SearchQuery, SearchResult } from "../../platform/core/types.ts";
import { Button, Toggle } from "../../ui/buttons.tsx";
import { ask } from "../../ui/dialog.tsx";
import { toast } from "../../ui/notices.tsx";
import { VERBATIM } from "../../ui/rendering.ts";
import { useAnswer } from "../../ui/use-answer.ts";
import { ListControl } from "../../ui/virtual-list.tsx";
import { addCommandsOn, commands } from "../../workbench/commands.ts";
import { runEdit } from "../../workbench/editing/edit.ts";
import { focusIn, panes } from "../../workbench/panes.ts";
import { addBottomPanel } from "../../workbench/registry.ts";
import { HitList } from "./hit-list.tsx";

import "./search.css";

const QUERY_PAUSE_MS = 250;
const PREPARE_AFTER_MS = 1500;
const MOST_PREVIEWED = 10_000;

const typed = signal({ text: "", matchCase: false, wholeWord: false, field: "", onlyField: true });
const replacement = signal("");
/** While set, the list is of what refers to this place, and not of the typed text. */
const references = signal<{ mark: Mark; offset: number } | undefined>(undefined);
const tally = signal("");
const control = new ListControl();

const query = computed((): SearchQuery => {
  const { onlyField, field, ...rest } = typed.value;
  return { ...rest, field: onlyField ? field : "" };
});

/** What is wanted now is searched for at once. Typing, here or in the text, waits for a pause. */
let atOnce: unknown;

function change(part: Partial<typeof typed.value>, isTyping = false): void {
  references.value = undefined;
  typed.value = { ...typed.value, ...part };
  atOnce = isTyping ? undefined : typed.value;
  control.moveTo(0);
}

/** Searches every page of the database in view, or lists references. The list follows edits. */
export function registerSearch(session: Session): void {
  const applies = (): boolean => !!session.database;
  const Tally = (): VNode => (
    <span class="label muted" role="status">
      {tally.value}
    </span>
  );
  addBottomPanel({ id: "search", title: "Search", applies, Tally, Body });
  commands.add({
    id: "search.all",
    title: "Search and replace in all users",
    shortcut: ["Mod+Shift+F", "Mod+Shift+H"],
    enabled: applies,
    run(argument) {
      const { text, field } = (argument as SearchQuery | undefined) ?? {
        text: selectedText(session.here),
      };
      change(
        text === ""
          ? {}
          : { text, field: field ?? "", onlyField: true, ...(field && { matchCase: true }) },
      );
      panes.showBottom("search");
      focusIn(".search-panel input");
    },
  });
  addCommandsOn(
    () => session.here,
    [{ id: "go.references", title: "Find references", shortcut: "Shift+F12", run: showReferences }],
  );
  session.opened.listen((opened) => opened instanceof Database && void prepare(opened));
}

async function showReferences(here: Location): Promise<void> {
  const [mark, offset] = [new Mark(here), here.range.from];
  const hits = await mark.query((call, key, page) => call("assist.references", key, page, offset));
  if (!hits) return;
  if (hits.length === 0) {
    const inAllFiles = commands.find("find.references");
    return inAllFiles ? void inAllFiles.run() : toast("Nothing refers to what is at the cursor.");
  }
  atOnce = references.value = { mark, offset };
  control.moveTo(0);
  panes.showBottom("search");
}

async function findHits(
  file: Database | undefined,
): Promise<{ file?: Database; hits: Hit[]; said: string }> {
  const place = references.value?.mark.file === file ? references.value : undefined;
  if (!file || (place ? place.mark.buffer.removed : query.value.text === ""))
    return { hits: [], said: "" };
  if (place) {
    const { mark, offset } = place;
    const hits =
      (await file.query((call, key) =>
        call("assist.references", key, mark.page, mark.follow(offset)),
      )) ?? [];
    return { file, hits, said: count(hits.length, "reference") };
  }
  const found = await file.query((call, key) => call("assist.search", key, query.value));
  return { file, hits: found?.hits ?? [], said: found ? describeResult(found) : "" };
}

function Body({ session }: { session: Session }): VNode {
  const file = session.database;
  const isOpen = panes.bottom.value === "search";
  const { value: found, pending } = useAnswer(
    () => findHits(file),
    [file, query.value, references.value, isOpen && file?.revision],
    atOnce ? 0 : QUERY_PAUSE_MS,
  );
  if (!pending) atOnce = undefined;
  const focused = useRef<unknown>(undefined);
  useLayoutEffect(() => {
    tally.value = found?.said ?? "";
    if (pending || !references.value || focused.current === references.value) return;
    focused.current = references.value;
    control.focus();
  }, [found, pending]);
  const { text, matchCase, wholeWord, field, onlyField } = typed.value;

  async function replace(): Promise<void> {
    if (text === "") focusIn(".search-panel input");
    else if (file) await replaceEverywhere(session, file);
  }

  const onKey =
    (onEnter: () => unknown) =>
    (event: KeyboardEvent): void => {
      if (event.isComposing) return;
      if (event.key === "ArrowDown") control.focus();
      else if (event.key === "Enter") onEnter();
      else return;
      event.preventDefault();
    };

  return (
    <div class="search-panel">
      <div class="find-panel">
        <div>
          <input
            aria-label="Search all users"
            placeholder="Search all users"
            value={text}
            {...VERBATIM}
            onKeyDown={onKey(() => change({}))}
            onInput={(event) => change({ text: event.currentTarget.value, field: "" }, true)}
          />
          <Toggle
            sign="Aa"
            label="Match case in all users"
            pressed={matchCase}
            onChange={(matchCase) => change({ matchCase })}
          />
          <Toggle
            sign="ab"
            label="Whole words only"
            pressed={wholeWord}
            onChange={(wholeWord) => change({ wholeWord })}
          />
          {field && (
            <Toggle
              sign="="
              label={`Only as the value of ${field}`}
              pressed={onlyField}
              onChange={(onlyField) => change({ onlyField })}
            />
          )}
        </div>
        <div>
          <input
            aria-label="Replace in all users with"
            placeholder="Replace in all users with"
            value={replacement.value}
            {...VERBATIM}
            onKeyDown={onKey(replace)}
            onInput={(event) => {
              replacement.value = event.currentTarget.value;
            }}
          />
          <Button look="small" onClick={replace}>
            Replace all…
          </Button>
        </div>
      </div>
      {file && found?.file === file && (
        <HitList
          label="Search results"
          file={file}
          hits={found.hits}
          control={control}
          choose={(hit) => session.goTo(file, hit.page, hit)}
        />
      )}
    </div>
  );
}

function describeResult({ hits, total, pages }: SearchResult): string {
  if (total === 0) return "Not found";
  const cut = hits.length < total ? ` (the first ${number(hits.length)} are listed)` : "";
  return `${count(total, "place")} in ${count(pages, "page")}${cut}`;
}

/** Shows every line as it would become, and then replaces as one step of undo. */
async function replaceEverywhere(session: Session, file: Database): Promise<void> {
  const [wanted, text] = [query.value, replacement.value];
  const found = await file.query((call, key) => call("assist.search", key, wanted, MOST_PREVIEWED));
  if (!found) return;
  if (found.total === 0) return toast("There is nothing to replace.");
  const accepted = await ask<true>("Replace all", (answer) => ({
    body: (
      <>
        <p>{describeResult(found)}. One Undo takes it all back.</p>
        <div class="replace-preview">
          <HitList label="Replacements" file={file} hits={found.hits} replacement={text} />
        </div>
      </>
    ),
    dismiss: "Cancel",
    actions: (
      <Button look="primary" autofocus onClick={() => answer(true)}>
        Replace
      </Button>
    ),
    wide: true,
  }));
  if (!accepted) return;
  await runEdit(session, file, (call, key) => call("assist.replaceAll", key, wanted, text));
}

/** The first search would read every user. This does so beforehand, between other requests. */
async function prepare(file: Database): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, PREPARE_AFTER_MS));
  while ((await file.query((call, key) => call("assist.prepareSearch", key))) === false);
}

function selectedText(here: Location | undefined): string {
  if (!here) return "";
  const { from, to } = here.range;
  const { text } = here.buffer;
  return to <= text.lineAt(from).to ? text.sliceString(from, to) : "";
}
