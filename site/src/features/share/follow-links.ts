import { LINK_PREFIX } from "./link.ts";

/** Opens the link in the page's address, now and whenever there is a new one. */
export function followLinks(open: (code: string) => Promise<void>): void {
  async function follow(): Promise<void> {
    const { hash } = location;
    if (!hash.startsWith(LINK_PREFIX)) return;
    await open(hash.slice(LINK_PREFIX.length));
    // Otherwise a reload would bring it back, and following it again would do nothing.
    if (location.hash === hash) history.replaceState(null, "", location.pathname + location.search);
  }
  addEventListener("hashchange", follow);
  void follow();
}
