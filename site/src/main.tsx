// The first screen. The editor and the core are fetched only once a file is on its way.

import { render } from "preact";
import type { App } from "./app.ts";
import { startOffline } from "./features/offline/offline.ts";
import { followLinks } from "./features/share/follow-links.ts";
import { leftDrafts } from "./model/drafts/left-drafts.ts";
import { acceptDrops, type PickedFolder, pickFiles, pickFolder } from "./platform/files/picking.ts";
import { readGameHandle } from "./platform/storage/game-store.ts";
import { Icon } from "./ui/icons.tsx";
import { matches } from "./ui/keys.ts";
import { DraftOffers } from "./ui/left-drafts.tsx";
import { MenuButton, type MenuEntry } from "./ui/menu.tsx";
import { Notices, reportFailure, withProgress } from "./ui/notices.tsx";
import { byId } from "./ui/rendering.ts";

let app: Promise<App> | undefined;

function loadApp(): Promise<App> {
  app ??= import("./app.ts").then((module) => module.startApp());
  return app;
}

function waitForApp(): Promise<App> {
  return withProgress("Loading the editor", loadApp());
}

function withApp(action: (app: App) => unknown): void {
  waitForApp().then(action).catch(reportFailure);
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

const run = (command: string) => (): void => withApp((app) => app.run(command));

const OTHER_WAYS: MenuEntry[] = [
  { label: "Open folder", detail: "The game’s romfs, or a mod", run: chooseFolder },
  {
    label: "Start a mod",
    detail: "Name it, and edit the game’s files into it",
    run: run("mod.start"),
  },
  { label: "Combine mods", detail: "Make one mod of several", run: run("combine") },
  {
    label: "Remembered",
    detail: "The game, dictionaries and schemas kept in this browser",
    run: run("remembered"),
  },
];

render(<Notices />, byId("notices"));
render(<DraftOffers />, byId("drafts"));
render(
  <MenuButton label="Other ways to start" entries={() => OTHER_WAYS}>
    <Icon name="down" />
  </MenuButton>,
  byId("open-more"),
);

startOffline({ openFiles, secureEdits: async () => (await app)?.secureEdits() ?? true });
leftDrafts.watch(async (action, draft) => (await waitForApp()).handleDraft(action, draft));
followLinks(async (code) => (await waitForApp()).openLink(code));
acceptDrops(document.body, openFiles, openFolder);
addEventListener("dragenter", loadAhead, { once: true, capture: true });
byId("open").addEventListener("click", chooseFiles);
byId("choose").addEventListener("click", chooseFiles);
byId("choose-folder").addEventListener("click", chooseFolder);
for (const card of document.querySelectorAll<HTMLElement>("[data-command]")) {
  card.addEventListener("click", run(card.dataset.command ?? ""));
}

// A blocked store remembers no game.
readGameHandle().then(
  (handle) => {
    if (handle)
      byId("game-note").textContent = `Of the game that this browser remembers: ${handle.name}`;
  },
  () => {},
);

addEventListener("keydown", (event) => {
  if (!matches(event, "Mod+O") || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  chooseFiles();
});
addEventListener("unhandledrejection", (event) => reportFailure(event.reason));
