import type { Session } from "../../model/session.ts";
import { registry } from "../../workbench/registry.ts";
import { Breadcrumbs } from "./breadcrumbs.tsx";
import { addEditorCommands } from "./editor-commands.ts";
import { assistance } from "./extensions.ts";
import { OutlineFollower } from "./outline.ts";
import { OutlineTree } from "./outline-tree.tsx";
import { UserList } from "./user-list.tsx";

import "./hover.css";
import "./outline.css";

/** A database's users and outline, and what the editor does by asking the core. */
export function registerDatabase(session: Session): void {
  const follower = new OutlineFollower(session);
  registry.sidebar.push(
    () =>
      session.database && (
        <UserList key={session.database.key} session={session} file={session.database} />
      ),
    () => session.database && <OutlineTree session={session} follower={follower} />,
  );
  registry.editorBars.push(() => <Breadcrumbs session={session} follower={follower} />);
  registry.editorExtensions.push((document, buffer) =>
    document.kind === "database" ? assistance(session, document, buffer) : [],
  );
  addEditorCommands(session);
}
