import "./styles/changes.css";
import "./styles/tools.css";
import { showRemembered } from "./dialogs/remembered.ts";
import { type Example, openExample } from "./flows/examples.ts";
import { offerPatches, openFiles } from "./flows/open-files.ts";
import { SerialQueue } from "./model/serial-queue.ts";
import { Session } from "./model/session.ts";
import { toast } from "./ui/toasts.ts";
import { mountWorkbench } from "./ui/workbench.ts";

/** What the first screen can ask of the rest of the site. */
export interface App {
  warmUp(): Promise<void>;
  openFiles(files: File[]): Promise<void>;
  openExample(example: Example): Promise<void>;
  combineMods(): Promise<void>;
  showRemembered(): Promise<void>;
  /** Says whether every edit would outlast a reload. */
  secureEdits(): Promise<boolean>;
}

export function startApp(): App {
  const session = new Session();
  // Opening may ask questions, and they should come one at a time.
  const openings = new SerialQueue();

  mountWorkbench(session);
  session.core.restarted.listen(() => {
    toast("Linkwright’s background worker stopped and was restarted. Your edits are intact.");
  });
  session.library.storeFailed.listen((message) => toast(message, { tone: "warning" }));
  addEventListener("beforeunload", (event) => {
    if (session.files.some((file) => file.unsaved)) event.preventDefault();
  });

  return {
    warmUp: () => session.core.start(),
    openFiles: (files) => openings.run(() => openFiles(session, files)),
    openExample: (example) =>
      openings.run(async () => {
        await openExample(session, example);
        await offerPatches(session);
      }),
    combineMods: async () => (await import("./flows/combine.ts")).combineMods(session),
    secureEdits: async () => !session.files.some((file) => file.unsaved),
    showRemembered: () => showRemembered(session.library),
  };
}
