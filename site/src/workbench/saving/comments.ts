import type { Database } from "../../model/database.ts";
import { toast } from "../../ui/notices.tsx";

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

export function noteBinaryDownload(file: Database): void {
  if (file.info.source === "text" && file.source.bytes.includes(COMMENT_SIGN)) sayOnce();
}
