// The first screen. The editor and the core are fetched only once a file is on its way.
import type { App } from "./app.ts";
import { noteDroppedHandles } from "./keeping/handles.ts";
import { leftDrafts } from "./keeping/left-drafts.ts";
import { offerDrafts } from "./keeping/offer.ts";
import { startOffline } from "./pwa/offline.ts";
import { followLinks } from "./share/follow-links.ts";
import { byId } from "./ui/dom.ts";
import { acceptDrops, type PickedFolder, pickFiles, pickFolder } from "./ui/file-input.ts";
import { attachMenu, menuItem } from "./ui/menu.ts";
import { withProgress } from "./ui/progress.ts";
import { isShortcut } from "./ui/shortcuts.ts";
import { reportError } from "./ui/toasts.ts";

let app: Promise<App> | undefined;

function loadApp(): Promise<App> {
  app ??= import("./app.ts").then((module) => module.startApp());
  return app;
}

function waitForApp(): Promise<App> {
  return withProgress("Loading the editor", loadApp());
}

function withApp(action: (app: App) => Promise<void>): void {
  waitForApp().then(action).catch(reportError);
}

function openFiles(files: File[]): void {
  if (files.length > 0) withApp((app) => app.openFiles(files));
}

function openFolder(folder: PickedFolder | undefined): void {
  if (folder) withApp((app) => app.openFolder(folder));
}

/** Uses the time that someone spends finding a file. A failure is reported when it is opened. */
function loadAhead(): void {
  loadApp()
    .then((app) => app.warmUp())
    .catch(() => {});
}

function chooseFiles(): void {
  void pickFiles({ multiple: true }).then(openFiles);
  loadAhead();
}

function chooseFolder(): void {
  void pickFolder().then(openFolder);
  loadAhead();
}

function combineMods(): void {
  withApp((app) => app.combineMods());
}

startOffline({ openFiles, secureEdits: async () => (await app)?.secureEdits() ?? true });
offerDrafts(byId("drafts"));
leftDrafts.watch(async (action, draft) => {
  await (await waitForApp()).handleDraft(action, draft);
});
followLinks(async (code) => (await waitForApp()).openLink(code));
noteDroppedHandles();
acceptDrops(document.body, openFiles, openFolder);
addEventListener("dragenter", loadAhead, { once: true, capture: true });
byId("open").addEventListener("click", chooseFiles);
byId("choose").addEventListener("click", chooseFiles);
byId("choose-folder").addEventListener("click", chooseFolder);
byId("combine-card").addEventListener("click", combineMods);

const otherWays = attachMenu(byId("open-more"), () => [
  menuItem("Open folder", "The game’s romfs, or a mod", chooseFolder),
  menuItem("Combine mods", "Merge several mods of one database", combineMods),
  menuItem("Remembered", "Dictionaries and names lists kept in this browser", () => {
    withApp((app) => app.showRemembered());
  }),
]);
byId("open-more").after(otherWays.element);
byId("open-more").addEventListener("click", otherWays.toggle);

for (const example of ["effects", "sounds", "folder"] as const) {
  byId(`example-${example}`).addEventListener("click", () => {
    withApp((app) => app.openExample(example));
  });
}

addEventListener("keydown", (event) => {
  if (!isShortcut(event, "o")) return;
  event.preventDefault();
  chooseFiles();
});
addEventListener("unhandledrejection", (event) => reportError(event.reason));
