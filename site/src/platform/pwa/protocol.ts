// What the build, the pages and the service worker agree on. A page may meet the worker of a later
// release, so these names and messages must not change.

/** The meta tag in which each page names its release. */
export const RELEASE_META = "linkwright-release";

/** One build of the site. */
export interface Release {
  /** Such as "0.1.0 (1a2b3c4d)". */
  name: string;
  /** Each file's integrity value by its path, or "" for a page. */
  files: Record<string, string>;
}

/** `name` is answered on the port that comes with it. */
export type WorkerRequest = "name" | "activate";

/** The cache that holds a release, and the lock that each of its open pages holds. */
export function storeName(scope: string, release: string): string {
  return `linkwright ${scope} ${release}`;
}
