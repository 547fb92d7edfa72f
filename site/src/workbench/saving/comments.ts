import type { Database } from "../../model/database.ts";
import type { Project } from "../../model/project.ts";
import { toast } from "../../ui/notices.tsx";

const COMMENT_SIGN = "#".charCodeAt(0);

let said = false;

export function noteCommentTyped(project: Project | undefined): void {
  if (said) return;
  said = true;
  const keeper = project?.folder?.game.length ? "the mod’s source" : "the file as text";
  toast(`A binary file cannot hold comments. To keep yours, also download ${keeper}.`, {
    tone: "warning",
  });
}

export function noteBinaryDownload(file: Database): void {
  if (file.info.source === "text" && file.source.bytes.includes(COMMENT_SIGN))
    noteCommentTyped(undefined);
}
