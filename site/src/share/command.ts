import { commands } from "../commands/registry.ts";
import type { Session } from "../model/session.ts";

export function addShareCommand(session: Session): void {
  commands.add({
    id: "file.share",
    title: "Share…",
    enabled: () => !!(session.active ?? session.activeOther),
    async run() {
      const file = session.active;
      if (file) await (await import("./share-database.ts")).shareDatabase(session, file);
      else await (await import("./share-yaml.ts")).shareYaml(session);
    },
  });
}
