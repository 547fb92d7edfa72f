import { RELEASE_META, storeName, type WorkerRequest } from "./protocol.ts";

const CHECK_INTERVAL_MS = 60 * 60 * 1000;

/** The release that this page is of. */
export const RELEASE =
  document.querySelector<HTMLMetaElement>(`meta[name="${RELEASE_META}"]`)?.content ?? "";

export interface Update {
  release: string;
  /** Settles once a reload would give that release. Other open pages keep theirs. */
  activate(): Promise<void>;
}

interface Listener {
  offlineReady(): void;
  updateReady(update: Update): void;
}

function send(worker: ServiceWorker, request: WorkerRequest, ports: MessagePort[] = []): void {
  worker.postMessage(request, ports);
}

function releaseOf(worker: ServiceWorker): Promise<string> {
  const { port1, port2 } = new MessageChannel();
  send(worker, "name", [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

function activate(worker: ServiceWorker): Promise<void> {
  return new Promise((resolve) => {
    const settle = (): void => {
      if (worker.state === "activated" || worker.state === "redundant") resolve();
    };
    worker.addEventListener("statechange", settle);
    settle();
    send(worker, "activate");
  });
}

/** Has the site kept for use offline, and watches for later releases. Fails where that is denied. */
export async function keepInstalled(listener: Listener): Promise<void> {
  const store = storeName(new URL(".", location.href).href, RELEASE);
  navigator.locks.request(store, { mode: "shared" }, () => new Promise(() => {})).catch(() => {});
  const registration = await navigator.serviceWorker.register("sw.js", { updateViaCache: "none" });

  async function review(): Promise<void> {
    const { active, waiting } = registration;
    if (!active) return;
    if (active.state === "activated") listener.offlineReady();
    const newest = waiting ?? active;
    const release = await releaseOf(newest);
    // A forced reload goes past the worker, and so may already have brought what is waiting.
    if (release === RELEASE) return waiting ? activate(waiting) : undefined;
    if (waiting || navigator.serviceWorker.controller) {
      listener.updateReady({ release, activate: () => activate(newest) });
    }
  }

  function watchWorkers(): void {
    for (const worker of [registration.installing, registration.waiting, registration.active]) {
      worker?.addEventListener("statechange", review);
    }
  }

  // Offline there is nothing to find, and nothing to say about it.
  const check = (): void => void registration.update().catch(() => {});
  registration.addEventListener("updatefound", watchWorkers);
  addEventListener("online", check);
  setInterval(check, CHECK_INTERVAL_MS);
  watchWorkers();
  await review();
}
