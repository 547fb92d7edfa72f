import { mayClose } from "../../flows/close-file.ts";
import type { Desk } from "../desk.ts";
import type { Project } from "../model/project.ts";

/** Says whether it was closed. */
export async function closeProject(desk: Desk, project: Project): Promise<boolean> {
  if (!(await mayClose(project.name, project))) return false;
  desk.unlist(project);
  return true;
}
