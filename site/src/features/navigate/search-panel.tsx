import { signal, useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { shortName } from "../../base/names.ts";
import { fileNameOf } from "../../base/paths.ts";
import { count, number, sentence } from "../../base/wording.ts";
import type { Project } from "../../model/project.ts";
import type { Session } from "../../model/session.ts";
import type { Sought } from "../../platform/core/services/finding.ts";
import type { FileProblem, SearchHit } from "../../platform/core/types.ts";
import { Button } from "../../ui/buttons.tsx";
import { Icon } from "../../ui/icons.tsx";
import { Name } from "../../ui/marks.tsx";
import { toast } from "../../ui/notices.tsx";
import { VERBATIM } from "../../ui/rendering.ts";
import { ListControl, type ListRow, VirtualList } from "../../ui/virtual-list.tsx";
import { showPlace } from "../../workbench/opening/show-place.ts";
import { focusIn, panes } from "../../workbench/panes.ts";
import { entryOf } from "./all-files.ts";
import { FileSearch, MOST_HITS } from "./file-search.ts";

export const PANEL = "find-files";

const ROLES = { use: "", parent: "parent: ", entry: "entry of the ", definition: "the " };

const typed = signal<Sought>({ text: "", references: false });
export const search = signal<FileSearch | undefined>(undefined);
const control = new ListControl();

/** Shows the panel, and searches at once if it is given something. */
export function findInFiles(project: Project, sought?: Sought): void {
  panes.showBottom(PANEL);
  if (sought) {
    typed.value = sought;
    start(project);
  }
  focusIn(".find-files input");
}

function start(project: Project): void {
  const text = typed.value.text.trim();
  search.value?.end("cancelled");
  search.value = text === "" ? undefined : new FileSearch(project, { ...typed.value, text });
  control.moveTo(0);
  void search.value?.run();
}

function searchOf({ project }: Session): FileSearch | undefined {
  return search.value?.project === project ? search.value : undefined;
}

function describe({ state, found, sought }: FileSearch): string {
  if (state.value === "running") return "Searching…";
  if (state.value === "full") return `Stopped at ${number(MOST_HITS)} places`;
  const { hits, warnings } = found.value;
  const files = new Set(hits.map(({ file }) => file?.split("//")[0])).size;
  const places = count(hits.length, sought.references ? "reference" : "place");
  return [
    state.value === "cancelled" && "Cancelled",
    hits.length > 0
      ? `${places} in ${count(files, "file")}`
      : state.value === "done" && "Not found",
    warnings.length > 0 && count(warnings.length, "warning"),
  ]
    .filter(Boolean)
    .join(" · ");
}

export function Tally({ session }: { session: Session }): VNode {
  const shown = searchOf(session);
  return (
    <span class="label muted" role="status">
      {shown && describe(shown)}
    </span>
  );
}

export function Body({ session }: { session: Session }): VNode {
  const shown = searchOf(session);
  const { text, references } = typed.value;
  const begin = (): unknown => session.project && start(session.project);
  function onKey(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (event.key === "ArrowDown") control.focus();
    else if (event.key === "Enter") begin();
    else if (event.key === "Escape" && shown?.isRunning) shown.end("cancelled");
    else return;
    event.preventDefault();
  }
  return (
    <div class="search-panel find-files">
      <div class="find-panel">
        <div>
          <input
            aria-label="Text to find in all files"
            placeholder={references ? "A file, an actor, a user or an asset" : "Any name or text"}
            value={text}
            {...VERBATIM}
            onKeyDown={onKey}
            onInput={(event) => {
              typed.value = { text: event.currentTarget.value, references };
            }}
          />
          <label title="Only what refers to the file, actor, user or asset of exactly this name">
            <input
              type="checkbox"
              checked={references}
              onChange={() => {
                typed.value = { text, references: !references };
                begin();
              }}
            />
            References
          </label>
          <Button
            look="small"
            onClick={() => (shown?.isRunning ? shown.end("cancelled") : begin())}
          >
            {shown?.isRunning ? "Cancel" : "Find"}
          </Button>
        </div>
      </div>
      {shown?.isRunning && <Progress of={shown} />}
      {shown && <Hits key={shown} of={shown} />}
    </div>
  );
}

function Progress({ of }: { of: FileSearch }): VNode {
  const progress = of.progress.value;
  return (
    <p class="search-progress muted">
      <progress aria-label="Files searched" value={progress?.done} max={progress?.total} />
      {progress
        ? `${number(progress.done)} of ${count(progress.total, "file")}`
        : "Listing the files…"}
    </p>
  );
}

function Hits({ of: { found, project, sought } }: { of: FileSearch }): VNode {
  const chosen = useSignal<SearchHit | FileProblem | undefined>(undefined);
  const items = useMemo(() => [...found.value.hits, ...found.value.warnings], [found.value]);

  async function choose(item: SearchHit | FileProblem): Promise<void> {
    chosen.value = item;
    const entry = await entryOf(project, item.file ?? "");
    if (entry) await showPlace(entry, "value" in item ? item.path : "", sought.text);
    else toast(`${item.file} is no longer there.`);
  }

  function row(item: SearchHit | FileProblem): ListRow {
    const file = item.file ?? "";
    const [outer = "", ...members] = file.split("//").map((one) => shortName(fileNameOf(one)));
    const content = (
      <>
        <Name look="place muted" title={file}>
          {[...(project.file ? [] : [outer]), ...members].join(" › ") || outer}
        </Name>
        {"value" in item ? (
          <HitText hit={item} sought={sought.text} />
        ) : (
          <>
            <Icon name="warning" />
            <span class="label" title={item.message}>
              {sentence(item.message)}
            </span>
          </>
        )}
      </>
    );
    return { current: item === chosen.value, content };
  }

  return (
    <VirtualList
      label="Places found"
      look="hit-list"
      items={items}
      row={row}
      choose={choose}
      control={control}
    />
  );
}

function HitText({ hit, sought }: { hit: SearchHit; sought: string }): VNode {
  const { file = "", path, value, kind, role } = hit;
  const text =
    path === "" ? (file.split("//").at(-1) ?? "") : value === "" ? path : `${path} = ${value}`;
  const at = text.toLowerCase().lastIndexOf(sought.toLowerCase());
  const [from, to] = at < 0 ? [0, 0] : [at, at + sought.length];
  const note = path === "" ? "its name" : role && ROLES[role] + kind;
  return (
    <>
      <code class="label" title={text}>
        {text.slice(0, from).replaceAll("\n", " ")}
        <mark>{text.slice(from, to)}</mark>
        {text.slice(to).replaceAll("\n", " ")}
      </code>
      {note && <span class="label note muted">{note}</span>}
    </>
  );
}
