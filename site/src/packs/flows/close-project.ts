import { confirmDiscard } from "../../flows/close-file.ts";
import type { Desk } from "../desk.ts";
import type { Project } from "../model/project.ts";

/** Says whether it was closed. */
export async function closeProject(desk: Desk, project: Project): Promise<boolean> {
  if (project.unsaved && !(await confirmDiscard(project.name))) return false;
  desk.unlist(project);
  return true;
}
