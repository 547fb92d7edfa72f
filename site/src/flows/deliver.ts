import { h } from "../ui/dom.ts";
import { toast } from "../ui/toasts.ts";

// The browser reads the file some time after the click, and does not say when.
const KEEP_URL_MS = 60_000;

/** Hands a file to the browser's downloads. */
export function deliver(name: string, content: BlobPart): void {
  const url = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), KEEP_URL_MS);
  toast(`Downloaded ${name}.`);
}
