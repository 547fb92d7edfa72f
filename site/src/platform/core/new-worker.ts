import { AHEAD } from "./protocol.ts";
import workerUrl from "./worker.ts?worker&url";

let importer: string | undefined;
let spare: Worker | undefined;

/** A worker must come from its page's origin, so on a wiki's page a blob imports the real one. */
function workerScript(): string {
  const { href, origin } = new URL(workerUrl, import.meta.url);
  if (origin === location.origin) return href;
  const script = `import ${JSON.stringify(href)};`;
  importer ??= URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  return importer;
}

export function newWorker(name = ""): Worker {
  const worker = spare ?? new Worker(workerScript(), { type: "module", name });
  spare = undefined;
  return worker;
}

/** The next worker loads its core and rehearses meanwhile. It says nothing until it is asked. */
export function startWorkerAhead(): void {
  const worker = newWorker(AHEAD);
  spare = worker;
  worker.addEventListener("error", () => {
    if (spare === worker) spare = undefined;
  });
}
