import type { VNode } from "preact";
import { TYPING_PAUSE_MS } from "../../model/database.ts";
import type { Session } from "../../model/session.ts";
import type { Situation } from "../../platform/core/types.ts";
import { PlaysView } from "../../ui/plays/view.tsx";
import { addSidePanel } from "../../workbench/registry.ts";

import "../../ui/plays/plays.css";

export function registerPlays(session: Session): void {
  addSidePanel({
    id: "plays",
    title: "What plays",
    wide: true,
    applies: () => !!session.database,
    Body,
  });
}

/** What the user on show plays. It follows the text once the core has caught up with it. */
function Body({ session }: { session: Session }): VNode {
  const { database: file, buffer } = session;
  if (!file || !buffer || buffer.page === file.pages.definesId)
    return (
      <div class="plays-panel">
        <p class="muted">Pick a user to see what it plays, and when.</p>
      </div>
    );
  const goTo = (line: number): void => {
    const { from, text } = buffer.text.line(Math.min(line, buffer.text.lines));
    void session.goTo(file, buffer.page, { from: from + text.search(/\S|$/) });
  };
  const ask = async (situation: Situation) =>
    (await file.ask((call, key) => call("plays.ask", key, buffer.page, situation))).result;
  return (
    <div class="plays-panel">
      <PlaysView
        key={buffer}
        subject={buffer}
        version={file.revision}
        pause={TYPING_PAUSE_MS}
        ask={ask}
        goTo={goTo}
      />
    </div>
  );
}
