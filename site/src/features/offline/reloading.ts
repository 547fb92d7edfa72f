// A browser may remember that a script or a style sheet did not arrive, and never ask for it again.

import { toast } from "../../ui/notices.tsx";

/** Reloads only if the host answers, as otherwise the browser's error would replace the page. */
export async function reloadIfOnline(): Promise<void> {
  const reply = await fetch("manifest.webmanifest", { cache: "no-store" }).catch(() => undefined);
  if (reply?.ok) location.reload();
  else offerReload();
}

export function offerReload(): void {
  toast("Part of Linkwright could not be fetched. Check your connection.", {
    id: "reload",
    tone: "error",
    actions: [{ label: "Try again", look: "primary", run: reloadIfOnline }],
  });
}
