import type { Session } from "../../model/session.ts";
import { addCommandsOn } from "../../workbench/commands.ts";
import { copyFromAnother } from "../../workbench/editing/copy.ts";
import { convert } from "./convert.ts";

/** Bringing users, or a whole database, from one game or platform to another. */
export function registerConvert(session: Session): void {
  addCommandsOn(
    () => session.database,
    [
      {
        id: "convert.copy",
        title: "Copy from another file…",
        inMore: "A user or a call table, from any game",
        run: (file) => copyFromAnother(session, file),
      },
      {
        id: "convert.port",
        title: "Convert to another game or platform…",
        inMore: "Such as Wii U to Switch",
        run: (file) => convert(session, file),
      },
    ],
  );
}
