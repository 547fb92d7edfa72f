import { noteHandle } from "../../platform/files/handles.ts";
import { keepInstalled, RELEASE, type Update } from "../../platform/pwa/installation.ts";
import { dismissToast, toast } from "../../ui/notices.tsx";
import { byId } from "../../ui/rendering.ts";

import "./offline.css";

/** Keeping a copy of the site would hold up the editor, and the first file. */
const FIRST_INSTALL_AFTER_MS = 4000;

interface LaunchQueue {
  setConsumer(consumer: (launch: { files: FileSystemFileHandle[] }) => void): void;
}

interface Host {
  openFiles(files: File[]): void;
  /** Says whether every edit would outlast a reload. */
  secureEdits(): Promise<boolean>;
}

/** Shows the version, offers updates, and takes the files that the system opens the app with. */
export function startOffline(host: Host): void {
  const status = byId("release");
  status.textContent = `Version ${RELEASE}`;
  byId("help").title = `The manual of Linkwright ${RELEASE}`;

  let offered: string | undefined;
  let isKept = false;
  const install = () =>
    keepInstalled({
      offlineReady() {
        isKept = true;
        status.textContent = `Version ${RELEASE} · works offline`;
      },
      updateReady(update) {
        if (update.release !== offered) offer(update, host);
        offered = update.release;
      },
    }).catch(() => {
      // Plain HTTP, a private window or blocked storage: the site works, but only online.
    });
  setTimeout(install, navigator.serviceWorker?.controller ? 0 : FIRST_INSTALL_AFTER_MS);
  // A first try that was cut off leaves no worker to be updated.
  addEventListener("online", () => isKept || install());

  (window as { launchQueue?: LaunchQueue }).launchQueue?.setConsumer(async ({ files }) => {
    host.openFiles(await Promise.all(files.map(fileOf)));
  });
}

async function fileOf(handle: FileSystemFileHandle): Promise<File> {
  const file = await handle.getFile();
  noteHandle(file, Promise.resolve(handle));
  return file;
}

function offer(update: Update, host: Host, hasFailed = false): void {
  async function accept(): Promise<void> {
    if (!(await host.secureEdits())) return offer(update, host, true);
    await update.activate();
    // Typing may have gone on meanwhile.
    if (await host.secureEdits()) location.reload();
    else offer(update, host, true);
  }
  const message = hasFailed
    ? "This browser could not keep your edits, so nothing was updated. Download or close the edited files, then press Update again."
    : `Linkwright ${update.release} is ready. Updating reloads this page, which then offers your edits back.`;
  const actions = [
    { label: "Later", run: () => dismissToast("update") },
    { label: "Update", look: "primary", run: accept },
  ];
  toast(message, { id: "update", tone: hasFailed ? "warning" : "info", actions });
}
