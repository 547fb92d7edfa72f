import { startCompletion } from "@codemirror/autocomplete";
import { foldAll, unfoldAll } from "@codemirror/language";
import type { EditorView } from "@codemirror/view";
import type { Database } from "../../model/database.ts";
import { Mark } from "../../model/mark.ts";
import type { Location } from "../../model/navigation.ts";
import type { Session } from "../../model/session.ts";
import { toast } from "../../ui/notices.tsx";
import { addCommandsOn, type Command } from "../../workbench/commands.ts";
import { editorView } from "../../workbench/frame/editor-pane.tsx";
import { panes } from "../../workbench/panes.ts";
import { addTable, addTrigger } from "./add-block.ts";
import { showHelp } from "./hover.tsx";
import { quickOpen } from "./quick-open.ts";
import { changeTables, deleteSeveralTables, renameTable, tablesAt } from "./table-commands.ts";
import { format, goToDefinition, offerFixes } from "./text-commands.ts";
import { cloneUser, deleteUser, newUser, renameUser } from "./user-commands.ts";

type Listed<Subject> = [
  id: string,
  title: string,
  run: (subject: Subject) => unknown,
  shortcut?: Command["shortcut"],
];

function add<Subject>(subject: () => Subject | undefined, entries: Listed<Subject>[]): void {
  addCommandsOn(
    subject,
    entries.map(([id, title, run, shortcut]) => ({ id, title, run, shortcut })),
  );
}

export function addEditorCommands(session: Session): void {
  const anyPage = (): Location | undefined => session.here;
  function userPage(): Location | undefined {
    const here = anyPage();
    return here?.page === here?.file.pages.definesId ? undefined : here;
  }

  const inEditor = (command: (view: EditorView) => unknown) => (): unknown => {
    editorView().focus();
    return command(editorView());
  };

  async function help(here: Location): Promise<void> {
    editorView().focus();
    if (!(await showHelp(editorView(), new Mark(here)))) toast("There is no help for this place.");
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

  add<Database>(
    () => session.database,
    [
      ["go.anything", "Go to a user or call table…", (file) => quickOpen(session, file), "Mod+P"],
      ["user.new", "New user…", (file) => newUser(session, file)],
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
      "text.complete",
      "Suggest what can go here",
      inEditor(startCompletion),
      ["Ctrl+Space", "Mod+J"],
    ],
    ["text.help", "Explain the word at the cursor", help, "Mod+K"],
    ["text.fix", "Quick fix…", (here) => offerFixes(session, here, editorView()), "Mod+."],
    ["text.format", "Format this page", (here) => format(session, here), "Shift+Alt+F"],
    ["text.fold", "Fold all", inEditor(foldAll)],
    ["text.unfold", "Unfold all", inEditor(unfoldAll)],
  ]);
  add(
    () => session.database,
    [["go.filter", "Filter the users", () => panes.focusSidebar("input"), "Mod+Shift+E"]],
  );
  add(userPage, [
    ["user.clone", "Clone user…", ({ file, page }) => cloneUser(session, file, page)],
    ["user.rename", "Rename user…", ({ file, page }) => renameUser(session, file, page)],
    ["user.delete", "Delete user", ({ file, page }) => deleteUser(session, file, page)],
    ["table.new", "New call table…", (here) => addTable(here, editorView())],
    ["trigger.new", "New trigger…", (here) => addTrigger(here, editorView())],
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
