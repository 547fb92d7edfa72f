import { noteHandle } from "../keeping/handles.ts";
import { button, byId, h } from "../ui/dom.ts";
import { keepInstalled, RELEASE, type Update } from "./installation.ts";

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
  keepInstalled({
    offlineReady() {
      status.textContent = `Version ${RELEASE} · works offline`;
    },
    updateReady(update) {
      if (update.release !== offered) offer(update, host);
      offered = update.release;
    },
  }).catch(() => {
    // Plain HTTP, a private window or blocked storage: the site works, but only online.
  });

  (window as { launchQueue?: LaunchQueue }).launchQueue?.setConsumer(async ({ files }) => {
    host.openFiles(await Promise.all(files.map(fileOf)));
  });
}

async function fileOf(handle: FileSystemFileHandle): Promise<File> {
  const file = await handle.getFile();
  noteHandle(file, Promise.resolve(handle));
  return file;
}

function offer(update: Update, host: Host): void {
  const message = h(
    "p",
    {},
    `Linkwright ${update.release} is ready. Updating reloads this page, which then offers your edits back.`,
  );

  async function secureEdits(): Promise<boolean> {
    if (await host.secureEdits()) return true;
    message.textContent =
      "This browser could not keep your edits, so nothing was updated. " +
      "Download or close the edited files, then press Update again.";
    element.classList.add("warning");
    return false;
  }

  async function accept(): Promise<void> {
    if (!(await secureEdits())) return;
    await update.activate();
    // Typing may have gone on meanwhile.
    if (await secureEdits()) location.reload();
  }

  const element: HTMLElement = h(
    "div",
    { class: "toast update", id: "update" },
    message,
    button({ class: "button small quiet" }, () => element.remove(), "Later"),
    button({ class: "button small primary" }, accept, "Update"),
  );
  document.getElementById("update")?.remove();
  byId("toasts").append(element);
}
