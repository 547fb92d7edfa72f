import { SerialQueue } from "./base/serial-queue.ts";
import { registerChanges } from "./features/changes/register.tsx";
import { registerClone } from "./features/clone/register.tsx";
import { registerCombine } from "./features/combine/register.ts";
import { registerConvert } from "./features/convert/register.ts";
import { registerDatabase } from "./features/database/register.tsx";
import { registerDetails } from "./features/details/register.tsx";
import { registerExamples } from "./features/examples/register.ts";
import { registerFiles } from "./features/files/register.tsx";
import { registerInspector } from "./features/inspector/register.tsx";
import { registerMod } from "./features/mod/register.ts";
import { registerNavigate } from "./features/navigate/register.ts";
import { registerParams } from "./features/params/register.ts";
import { registerPlays } from "./features/plays/register.tsx";
import { registerProblems } from "./features/problems/register.tsx";
import { registerRemembered } from "./features/remembered/register.tsx";
import { registerRows } from "./features/rows/register.tsx";
import { registerSearch } from "./features/search/register.tsx";
import { openLink } from "./features/share/open-link.tsx";
import { registerShare } from "./features/share/register.ts";
import { hasWorkToLose } from "./model/content.ts";
import { keeper } from "./model/drafts/keeper.ts";
import type { DraftAction } from "./model/drafts/left-drafts.ts";
import { keepProjects } from "./model/drafts/snapshot.ts";
import { Session } from "./model/session.ts";
import type { PickedFolder } from "./platform/files/picking.ts";
import type { Draft } from "./platform/storage/draft-store.ts";
import { toast } from "./ui/notices.tsx";
import { commands } from "./workbench/commands.ts";
import { mountWorkbench } from "./workbench/frame/workbench.tsx";
import { discardDraft } from "./workbench/opening/draft-offers.ts";
import { offerPatches, openFiles } from "./workbench/opening/open-files.ts";
import { openFolder } from "./workbench/opening/open-folder.ts";
import { restoreDraft } from "./workbench/opening/restore.ts";

import "./styles/changes.css";
import "./styles/tools.css";

/** In the order of their panels, and of their commands in menus. */
const FEATURES: ((session: Session) => void)[] = [
  registerFiles,
  registerRows,
  registerDatabase,
  registerInspector,
  registerPlays,
  registerParams,
  registerDetails,
  registerProblems,
  registerShare,
  registerChanges,
  registerSearch,
  registerNavigate,
  registerConvert,
  registerCombine,
  registerMod,
  registerClone,
  registerExamples,
  registerRemembered,
];

/** What the first screen can ask of the rest of the site. */
export interface App {
  warmUp(): Promise<void>;
  openFiles(files: File[]): Promise<void>;
  openFolder(folder: PickedFolder): Promise<void>;
  openLink(code: string): Promise<void>;
  run(command: string): unknown;
  handleDraft(action: DraftAction, draft: Draft): Promise<void>;
  /** Says whether every edit would outlast a reload. */
  secureEdits(): Promise<boolean>;
}

export function startApp(): App {
  const session = new Session();
  // Opening may ask questions, and they should come one at a time.
  const openings = new SerialQueue();
  for (const register of FEATURES) register(session);
  mountWorkbench(session);
  keepProjects(session);

  session.core.restarted.listen(() =>
    toast("Linkwright’s background worker stopped and was restarted. Your edits are intact."),
  );
  for (const failed of [session.library.storeFailed, keeper.failed])
    failed.listen((message) => toast(message, { tone: "warning", lasts: true }));
  addEventListener("beforeunload", (event) => {
    if (session.form?.pending) {
      event.preventDefault();
      void session.form.commit();
    }
    if (!keeper.mayLeave && session.projects.some(hasWorkToLose)) event.preventDefault();
  });

  return {
    warmUp: () => session.core.start(),
    openFiles: (files) => openings.run(() => openFiles(session, files)),
    openFolder: (folder) =>
      openings.run(() => openFolder(session, folder).then(() => offerPatches(session))),
    openLink: (code) => openings.run(() => openLink(session, code)),
    run: (command) => commands.run(command),
    handleDraft: (action, draft) =>
      openings.run(async () => {
        if (action === "discard") await discardDraft(draft);
        else if (await restoreDraft(session, draft)) await offerPatches(session);
      }),
    async secureEdits() {
      await session.form?.commit();
      return keeper.prepareToLeave();
    },
  };
}
