import "./styles/changes.css";
import "./styles/tools.css";
import { showRemembered } from "./dialogs/remembered.ts";
import { type Example, openExample } from "./flows/examples.ts";
import { offerPatches, openFiles, openFolder } from "./flows/open-files.ts";
import { keepDatabases } from "./keeping/databases.ts";
import type { Draft } from "./keeping/draft-store.ts";
import { keeper } from "./keeping/keeper.ts";
import type { DraftAction } from "./keeping/left-drafts.ts";
import { discardDraft, restoreDraft } from "./keeping/restore.ts";
import { DRAFT_KIND, hasWorkToLose } from "./model/listed.ts";
import { SerialQueue } from "./model/serial-queue.ts";
import { Session } from "./model/session.ts";
import { addShareCommand } from "./share/command.ts";
import type { PickedFolder } from "./ui/file-input.ts";
import { toast } from "./ui/toasts.ts";
import { mountWorkbench } from "./ui/workbench.ts";

/** What the first screen can ask of the rest of the site. */
export interface App {
  warmUp(): Promise<void>;
  openFiles(files: File[]): Promise<void>;
  openFolder(folder: PickedFolder): Promise<void>;
  openExample(example: Example | "folder"): Promise<void>;
  openLink(code: string): Promise<void>;
  combineMods(): Promise<void>;
  showRemembered(): Promise<void>;
  handleDraft(action: DraftAction, draft: Draft): Promise<void>;
  /** Says whether every edit would outlast a reload. */
  secureEdits(): Promise<boolean>;
}

export function startApp(): App {
  const session = new Session();
  // Opening may ask questions, and they should come one at a time.
  const openings = new SerialQueue();

  mountWorkbench(session);
  addShareCommand(session);
  session.core.restarted.listen(() => {
    toast("Linkwright’s background worker stopped and was restarted. Your edits are intact.");
  });
  session.library.storeFailed.listen((message) => toast(message, { tone: "warning" }));
  keepDatabases(session);
  keeper.restorers.set(DRAFT_KIND, async (pieces) =>
    (await import("./packs/keeping/restore.ts")).restoreProject(session, pieces),
  );
  keeper.failed.listen((message) => toast(message, { tone: "warning" }));
  addEventListener("beforeunload", (event) => {
    if (session.form?.pending) {
      event.preventDefault();
      void session.form.commit();
    }
    if (keeper.mayLeave) return;
    if ([...session.files, ...session.others].some(hasWorkToLose)) event.preventDefault();
  });

  return {
    warmUp: () => session.core.start(),
    openFiles: (files) => openings.run(() => openFiles(session, files)),
    openFolder: (folder) => openings.run(() => openFolder(session, folder)),
    openExample: (example) =>
      openings.run(async () => {
        await openExample(session, example);
        await offerPatches(session);
      }),
    openLink: (code) =>
      openings.run(async () => (await import("./share/open-link.ts")).openLink(session, code)),
    combineMods: async () => (await import("./flows/combine.ts")).combineMods(session),
    handleDraft: (action, draft) =>
      openings.run(async () => {
        if (action === "discard") await discardDraft(draft);
        else if (await restoreDraft(draft)) await offerPatches(session);
      }),
    async secureEdits() {
      await session.form?.commit();
      return keeper.prepareToLeave();
    },
    showRemembered: () => showRemembered(session.library),
  };
}
