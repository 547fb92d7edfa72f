import type { OpenFile } from "../model/open-file.ts";
import { toast } from "../ui/toasts.ts";

const COMMENT_SIGN = "#".charCodeAt(0);

let said = false;

function sayOnce(): void {
  if (said) return;
  said = true;
  toast("A binary file cannot hold comments. To keep yours, also download the file as text.", {
    tone: "warning",
  });
}

export function noteCommentTyped(): void {
  sayOnce();
}

export function noteBinaryDownload(file: OpenFile): void {
  if (file.info.source === "text" && file.source.bytes.includes(COMMENT_SIGN)) sayOnce();
}
