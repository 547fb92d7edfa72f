// The first screen. The editor and the core are fetched once it stands.

import { render } from "preact";
import type { App } from "./app.ts";
import { startOffline } from "./features/offline/offline.ts";
import { offerReload, reloadIfOnline } from "./features/offline/reloading.ts";
import { followLinks } from "./features/share/follow-links.ts";
import { leftDrafts } from "./model/drafts/left-drafts.ts";
import { startWorkerAhead } from "./platform/core/new-worker.ts";
import { acceptDrops, type PickedFolder, pickFiles, pickFolder } from "./platform/files/picking.ts";
import { readGameHandle } from "./platform/storage/game-store.ts";
import { Icon } from "./ui/icons.tsx";
import { matches } from "./ui/keys.ts";
import { DraftOffers } from "./ui/left-drafts.tsx";
import { MenuButton, type MenuEntry } from "./ui/menu.tsx";
import { Notices, reportFailure, withProgress } from "./ui/notices.tsx";
import { byId } from "./ui/rendering.ts";

/** What the user has asked for. All but a folder outlasts a reload, in the page's history. */
interface Wish {
  files?: File[];
  command?: string;
}

let app: Promise<App> | undefined;
let hasFailed = false;
// One that fails again does not reload by itself, or it might do so for ever.
const carried: Wish | null = history.state;

function loadApp(): Promise<App> {
  app ??= import("./app.ts").then((module) => module.startApp());
  return app;
}

/** If the editor does not arrive, only a reload can bring it, so this never ends. */
async function waitForApp(wish?: Wish): Promise<App> {
  try {
    return await withProgress("Loading the editor", loadApp());
  } catch (error) {
    if (!hasFailed) throw error;
    history.replaceState(wish, "");
    if (wish && wish !== carried) await reloadIfOnline();
    else offerReload();
    return new Promise(() => {});
  }
}

function fulfil(wish: Wish): void {
  waitForApp(wish)
    .then((app) => (wish.files ? app.openFiles(wish.files) : app.run(wish.command ?? "")))
    .catch(reportFailure);
}

function openFiles(files: File[]): void {
  if (files.length > 0) fulfil({ files });
}

function openFolder(folder: PickedFolder | undefined): void {
  if (folder) void waitForApp().then((app) => app.openFolder(folder));
}

/** Uses the time that someone spends finding a file. A failure is reported when it is opened. */
function loadAhead(): void {
  if (!app) startWorkerAhead();
  loadApp()
    .then((app) => app.warmUp())
    .catch(() => {});
}

function chooseFiles(): void {
  void pickFiles({ multiple: true }).then(openFiles);
}

function chooseFolder(): void {
  void pickFolder().then(openFolder);
}

const run = (command: string) => (): void => fulfil({ command });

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

addEventListener("vite:preloadError", () => {
  hasFailed = true;
});
history.replaceState(null, "");
if (carried) fulfil(carried);

render(<Notices />, byId("notices"));
render(<DraftOffers />, byId("drafts"));
render(
  <MenuButton label="Other ways to start" entries={() => OTHER_WAYS}>
    <Icon name="down" />
  </MenuButton>,
  byId("open-more"),
);

startOffline({
  openFiles,
  secureEdits: async () => (await app?.catch(() => undefined))?.secureEdits() ?? true,
});
leftDrafts.watch(async (action, draft) => (await waitForApp()).handleDraft(action, draft));
followLinks(async (code) => (await waitForApp()).openLink(code));
acceptDrops(document.body, openFiles, openFolder);
addEventListener("load", loadAhead);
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
