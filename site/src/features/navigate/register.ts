import { EditorView } from "@codemirror/view";
import { effect } from "@preact/signals";
import { paramText } from "../../model/params/resolver.ts";
import type { Project } from "../../model/project.ts";
import type { Session } from "../../model/session.ts";
import { toast, withProgress } from "../../ui/notices.tsx";
import { type Choice, quickPick } from "../../ui/quick-pick.tsx";
import { addCommandsOn, commandChoices, commands } from "../../workbench/commands.ts";
import { showPath } from "../../workbench/opening/load-entry.ts";
import { addBottomPanel, registry } from "../../workbench/registry.ts";
import { destinations } from "./destinations.ts";
import { Body, findInFiles, PANEL, search, Tally } from "./search-panel.tsx";

import "./navigate.css";

/** Go to, search and references, over all the files of a game and its mod, or of a pack. */
export function registerNavigate(session: Session): void {
  const current = (): Project | undefined => (session.project?.tree ? session.project : undefined);
  const applies = (): boolean => !!current();
  addBottomPanel({ id: PANEL, title: "Find in files", applies, Tally, Body });
  addCommandsOn(current, [
    {
      id: "go.anywhere",
      title: "Go to an actor, a file or a user…",
      shortcut: "Mod+P",
      when: () => !session.database,
      run: (project) => goTo(project),
    },
    {
      id: "go.follow",
      title: "Go to what is named at the cursor",
      shortcut: "F12",
      when: () => !!session.textDocument,
      run: (project) => follow(project, nameAt(session)),
    },
    {
      id: "find.files",
      title: "Find in all files",
      inMore: "Any name or text, or what refers to something",
      shortcut: ["Mod+Shift+G", "Mod+Shift+F"],
      run: (project) => findInFiles(project),
    },
  ]);
  commands.add({
    id: "find.references",
    title: "Find references in all files",
    shortcut: "Shift+F12",
    enabled: applies,
    run(name) {
      const text = (name as string | undefined) || nameAt(session) || current()?.inView?.name;
      if (session.project) findInFiles(session.project, { text: text ?? "", references: true });
    },
  });
  registry.destinations.push(async function* (typed) {
    const project = current();
    if (project) yield* choicesFor(project, typed);
  });
  registry.entryActions.push(({ project, name }) =>
    project.tree
      ? [{ label: "Find references", run: () => commands.run("find.references", name) }]
      : [],
  );
  registry.editorExtensions.push((document) =>
    EditorView.domEventHandlers({
      mousedown(event, view) {
        const project = document.kind === "text" ? current() : undefined;
        if (!project || !(event.ctrlKey || event.metaKey) || event.button !== 0) return false;
        view.dispatch({ selection: { anchor: view.posAtCoords(event, false) } });
        void follow(project, nameAt(session));
        return true;
      },
    }),
  );
  effect(() => {
    const last = search.value;
    if (!last || session.projects.includes(last.project)) return;
    last.end("cancelled");
    search.value = undefined;
  });
}

async function* choicesFor(project: Project, typed: string): AsyncGenerator<Choice[]> {
  if (typed === "" || /^[>:]/.test(typed)) return;
  const everywhere: Choice = {
    label: `Find “${typed}” in all files`,
    detail: "and inside every pack",
    icon: "search",
    run: () => findInFiles(project, { text: typed, references: false }),
  };
  let found: Choice[] = [];
  for await (found of destinations(project, typed))
    if (found.length > 0) yield [...found, everywhere];
  if (found.length === 0) yield [everywhere];
}

function goTo(project: Project, initial = ""): void {
  const tabs = project.tabs.map(({ document, buffer }) => ({
    label: document.titleOf(buffer.page),
    detail: "open",
    run: () => project.session.reveal({ entry: document.entry, buffer }),
  }));
  quickPick({
    label: "Go to",
    placeholder: "An actor, a file, a member, a user or >command",
    initial,
    choices: (typed) =>
      typed.startsWith(">") ? commandChoices(typed.slice(1)) : typed ? [] : tabs,
    more: (typed) => choicesFor(project, typed.trim()),
  });
}

/** The selection, or else the string or the word that the cursor is in. */
function nameAt({ navigation }: Session): string {
  const { buffer, range } = navigation.cursor.value ?? {};
  if (!buffer || !range) return "";
  const { from, to, text } = buffer.text.lineAt(range.from);
  if (!range.empty) return buffer.text.sliceString(range.from, Math.min(range.to, to));
  const found = [...text.matchAll(/"([^"]*)"|'([^']*)'|[^\s,:=()[\]{}"']+/g)].find(
    ({ index, 0: word }) => from + index <= range.from && range.from <= from + index + word.length,
  );
  return found?.[1] ?? found?.[2] ?? found?.[0] ?? "";
}

/** Opens the one thing of that name, or offers several. Of any other name it lists the references. */
async function follow(project: Project, name: string): Promise<void> {
  const { session } = project;
  const document = session.textDocument;
  if (!document || name === "") return toast("Put the cursor on a name or a path.");
  if (name.includes("/")) {
    const link = { reference: name, isParent: false };
    const place = await session.params.ask(document.pack, (call) =>
      call("params.follow", paramText(document, ""), link),
    );
    if (place.ok && place.value && (await showPath(session, place.value))) return;
  }
  const known = await withProgress(`Looking for ${name}`, destinations(project, name).next());
  const exact = known.done ? [] : known.value.filter(({ label }) => label === name);
  if (exact.length > 1) goTo(project, name);
  else if (exact[0]) exact[0].run();
  else findInFiles(project, { text: name, references: true });
}
