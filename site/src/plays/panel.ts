import "./plays.css";
import type { OpenFile } from "../model/open-file.ts";
import type { PageBuffer } from "../model/page-buffer.ts";
import type { Session } from "../model/session.ts";
import { h } from "../ui/dom.ts";
import type { SideView } from "../ui/side-tabs.ts";
import { createPlaysView } from "./view.ts";

/** What the user on show plays. It follows the text once the core has caught up with it. */
export function createPlaysPanel(session: Session): SideView {
  const hint = h("p", { class: "muted" }, "Pick a user to see what it plays, and when.");
  let shown: { buffer: PageBuffer; revision: number } | undefined;

  function current(): { file: OpenFile; buffer: PageBuffer } | undefined {
    const file = session.active;
    const buffer = file?.tabs.active;
    return file && buffer && buffer.page !== file.pages.definesId ? { file, buffer } : undefined;
  }

  const view = createPlaysView({
    async ask(situation) {
      const { file, buffer } = current() ?? {};
      if (!file || !buffer) return { ok: false, error: { kind: "has-errors", message: "" } };
      return (await file.ask((call, key) => call("plays.ask", key, buffer.page, situation))).result;
    },
    goTo(line) {
      const { file, buffer } = current() ?? {};
      if (!file || !buffer) return;
      const { from, text } = buffer.text.line(Math.min(line, buffer.text.lines));
      void session.navigation.goTo(file, buffer.page, { from: from + text.search(/\S|$/) });
    },
  });

  return {
    element: h("div", { class: "plays-panel" }, hint, view.element),
    render() {
      const { file, buffer } = current() ?? {};
      hint.hidden = !!buffer;
      view.element.hidden = !buffer;
      if (!file || !buffer) return;
      const same = shown?.buffer === buffer;
      if (same && (shown?.revision === file.revision || buffer.needsCheck)) return;
      shown = { buffer, revision: file.revision };
      void view.refresh(buffer);
    },
  };
}
