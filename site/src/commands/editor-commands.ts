import { startCompletion } from "@codemirror/autocomplete";
import { foldAll, unfoldAll } from "@codemirror/language";
import type { EditorView } from "@codemirror/view";
import { addTable, addTrigger } from "../assist/add-block.ts";
import { showHelp } from "../assist/hover.ts";
import { quickOpen } from "../assist/quick-open.ts";
import {
  changeTables,
  deleteSeveralTables,
  renameTable,
  tablesAt,
} from "../assist/table-commands.ts";
import { format, goToDefinition, offerFixes } from "../assist/text-commands.ts";
import { cloneUser, deleteUser, newUser, renameUser } from "../assist/user-commands.ts";
import { Mark } from "../model/mark.ts";
import type { Location } from "../model/navigation.ts";
import type { OpenFile } from "../model/open-file.ts";
import type { Session } from "../model/session.ts";
import type { SearchPanel } from "../search/search-panel.ts";
import { toast } from "../ui/toasts.ts";
import type { Command } from "./registry.ts";
import { commands } from "./registry.ts";

type Entry<Subject> = [
  id: string,
  title: string,
  run: (subject: Subject) => unknown,
  shortcut?: Command["shortcut"],
];

/** Adds commands that are enabled while there is a subject for them. */
function add<Subject>(subject: () => Subject | undefined, entries: Entry<Subject>[]): void {
  for (const [id, title, run, shortcut] of entries) {
    commands.add({
      id,
      title,
      shortcut,
      enabled: () => subject() !== undefined,
      run() {
        const found = subject();
        return found && run(found);
      },
    });
  }
}

export function addEditorCommands(session: Session, view: EditorView, search: SearchPanel): void {
  const anyPage = (): Location | undefined => session.active && session.navigation.here;
  function userPage(): Location | undefined {
    const here = anyPage();
    return here?.page === here?.file.pages.definesId ? undefined : here;
  }

  const inEditor = (command: (view: EditorView) => unknown) => (): unknown => {
    view.focus();
    return command(view);
  };

  async function help(here: Location): Promise<void> {
    view.focus();
    if (!(await showHelp(view, new Mark(here)))) toast("There is no help for this place.");
  }

  async function onTables(
    here: Location,
    action: "rename" | "duplicate" | "delete",
  ): Promise<void> {
    const { mark, tables } = await tablesAt(here);
    const [first] = tables;
    const onUserName = here.range.head <= here.buffer.text.line(1).to;
    if (!first && action === "rename" && onUserName)
      await renameUser(session, here.file, here.page);
    else if (!first) toast("Put the cursor in a call table, or on a reference to one.");
    else if (action === "rename") await renameTable(session, mark, first);
    else await changeTables(session, mark, action, tables);
  }

  add<OpenFile>(
    () => session.active,
    [
      ["go.anything", "Go to a user or call table…", (file) => quickOpen(session, file), "Mod+P"],
      [
        "search.all",
        "Search and replace in all users",
        () => search.begin(selectedText(anyPage())),
        ["Mod+Shift+F", "Mod+Shift+H"],
      ],
      ["user.new", "New user…", (file) => newUser(session, file)],
      [
        "problems.originals",
        "Show or hide the opened file’s own oddities",
        (file) => file.showOriginalProblems(!file.showsOriginalProblems),
      ],
    ],
  );
  add(anyPage, [
    [
      "go.table",
      "Go to a call table of this user…",
      ({ file }) => quickOpen(session, file, "/"),
      "Mod+Shift+O",
    ],
    [
      "go.definition",
      "Go to definition",
      (here) => goToDefinition(session, new Mark(here), here.range.from),
      "F12",
    ],
    [
      "go.references",
      "Find references",
      (here) => search.showReferences(new Mark(here), here.range.from),
      "Shift+F12",
    ],
    [
      "text.complete",
      "Suggest what can go here",
      inEditor(startCompletion),
      ["Ctrl+Space", "Mod+J"],
    ],
    ["text.help", "Explain the word at the cursor", help, "Mod+K"],
    ["text.fix", "Quick fix…", (here) => offerFixes(session, here, view), "Mod+."],
    ["text.format", "Format this page", (here) => format(session, here), "Shift+Alt+F"],
    ["text.fold", "Fold all", inEditor(foldAll)],
    ["text.unfold", "Unfold all", inEditor(unfoldAll)],
  ]);
  add(userPage, [
    ["user.clone", "Clone user…", ({ file, page }) => cloneUser(session, file, page)],
    ["user.rename", "Rename user…", ({ file, page }) => renameUser(session, file, page)],
    ["user.delete", "Delete user", ({ file, page }) => deleteUser(session, file, page)],
    ["table.new", "New call table…", (here) => addTable(here, view)],
    ["trigger.new", "New trigger…", (here) => addTrigger(here, view)],
    ["table.rename", "Rename call table…", (here) => onTables(here, "rename"), "F2"],
    ["table.duplicate", "Duplicate call table", (here) => onTables(here, "duplicate")],
    ["table.delete", "Delete call table", (here) => onTables(here, "delete")],
    [
      "table.deleteSeveral",
      "Delete several call tables…",
      (here) => deleteSeveralTables(session, here),
    ],
  ]);
}

function selectedText(here: Location | undefined): string {
  if (!here) return "";
  const { from, to } = here.range;
  const { text } = here.buffer;
  return to <= text.lineAt(from).to ? text.sliceString(from, to) : "";
}
