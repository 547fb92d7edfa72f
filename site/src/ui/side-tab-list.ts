import { commands } from "../commands/registry.ts";
import type { Session } from "../model/session.ts";
import { actorTables } from "../params/actor-table.ts";
import { createDetails } from "./details.ts";
import type { SideTab, SideTabs } from "./side-tabs.ts";

/** The panels on the right of a database, each with a command that shows it. */
export function addSideTabs(
  session: Session,
  side: SideTabs,
  search: (text: string, field: string) => void,
): void {
  const tabs: SideTab[] = [
    {
      id: "inspector",
      title: "Inspector",
      shortcut: "Mod+I",
      load: async () => new (await import("../inspector/inspector.ts")).Inspector(session, search),
    },
    {
      id: "plays",
      title: "What plays",
      wide: true,
      load: async () => (await import("../plays/panel.ts")).createPlaysPanel(session),
    },
    {
      id: "actors",
      title: "Actors",
      load: async () => (await import("../params/actors-of-user.ts")).createActorsOfUser(session),
    },
    { id: "file", title: "File", load: () => createDetails(session) },
  ];

  for (const tab of tabs) {
    side.add(tab);
    commands.add({
      id: `show.${tab.id}`,
      title: `Show panel: ${tab.title}`,
      shortcut: tab.shortcut,
      enabled: () => !!session.active && (tab.id !== "actors" || actorTables.has(session)),
      run: () => side.show(tab.id),
    });
  }
  side.setHidden("actors", true);
  session.changed.listen(() => side.setHidden("actors", !actorTables.has(session)));
}
