// Keeps one release of the site, whole or not at all, and serves it whether or not the host answers.
import { type Release, storeName, type WorkerRequest } from "./protocol.ts";

interface Extendable {
  waitUntil(work: Promise<unknown>): void;
}

interface Events {
  install: Extendable;
  activate: Extendable;
  fetch: Extendable & { request: Request; respondWith(response: Promise<Response>): void };
  message: MessageEvent<WorkerRequest>;
}

// TypeScript's own types for workers cannot share a project with those for pages.
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener<Type extends keyof Events>(
    type: Type,
    listener: (event: Events[Type]) => void,
  ): void;
};
declare const RELEASE: Release;

const { name, files } = RELEASE;
const { scope } = self.registration;
const cacheName = storeName(scope, name);

/** Fails if the host gives a file of another release, as it may while it is being updated. */
async function fetchOwn(path: string): Promise<Response> {
  const integrity = files[path];
  const cache = path.startsWith("assets/") ? "default" : "no-cache";
  const response = await fetch(scope + path, { integrity, cache });
  const body = await response.blob();
  // Some hosts add to a page, so it is known by the name in it rather than by its digest.
  if (!response.ok || (!integrity && !(await body.text()).includes(`"${name}"`))) {
    throw new Error(`${path} is not that of release ${name}`);
  }
  // A response that came by a redirect could not answer a navigation.
  return new Response(body, { headers: response.headers });
}

async function install(): Promise<void> {
  const fetched = await Promise.all(
    Object.keys(files).map(async (path) => [path, await fetchOwn(path)] as const),
  );
  const cache = await caches.open(cacheName);
  await Promise.all(fetched.map(([path, response]) => cache.put(scope + path, response)));
}

/** An earlier release stays for as long as a page of it is open. Later ones are not ours to drop. */
async function dropUnusedReleases(): Promise<void> {
  const { held = [] } = await navigator.locks.query();
  const stores = await caches.keys();
  if (self.registration.installing || self.registration.waiting) return;
  for (const store of stores) {
    const inUse = store === cacheName || held.some((lock) => lock.name === store);
    if (store.startsWith(storeName(scope, "")) && !inUse) await caches.delete(store);
  }
}

/** Any other site on the same origin can delete a cache, and some delete all but their own. */
async function tidy(): Promise<void> {
  await dropUnusedReleases();
  if (!(await caches.has(cacheName))) await install();
}

async function respond(request: Request, path: string, own: boolean): Promise<Response> {
  const kept = await caches.match(scope + path, { ignoreVary: true, ...(own && { cacheName }) });
  return kept ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("message", ({ data, ports }) => {
  if (data === "name") ports[0]?.postMessage(name);
  if (data === "activate") void self.skipWaiting();
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const asked = request.url.slice(scope.length).replace(/[?#].*/, "");
  if (request.mode === "navigate" && Object.hasOwn(files, `${asked}/index.html`))
    return event.respondWith(Promise.resolve(Response.redirect(`${scope}${asked}/`)));
  const own = [asked, `${asked}index.html`, `${asked}.html`].find((path) =>
    Object.hasOwn(files, path),
  );
  // An asset's name holds its digest, so a page of an earlier release can only ask for its own.
  if (own || asked.startsWith("assets/")) event.respondWith(respond(request, own ?? asked, !!own));
  if (request.mode === "navigate") event.waitUntil(tidy());
});
