import { downloadComparison, downloadPatch } from "../flows/download-patch.ts";
import { goToChange } from "../flows/go-to-change.ts";
import { revert } from "../flows/revert.ts";
import type { Comparison } from "../model/comparison.ts";
import type { Session } from "../model/session.ts";
import type { Panel } from "./bottom-panels.ts";
import { ChangeBrowser } from "./change-browser.ts";
import { button, h, renderer } from "./dom.ts";
import type { Headings } from "./side-by-side.ts";
import { count, number, sentence } from "./wording.ts";

interface Notice {
  text: string;
  ownErrors?: boolean;
}

/** What differs in the active file: from what was opened, or from a file that it is compared with. */
export function createChangesPanel(session: Session, showProblems: () => void): Panel {
  let shown: Comparison | undefined;

  const small = { class: "button small" };
  const goTo = button(small, goToSelected, "Go to");
  const undo = button(small, revertSelected);
  const patch = button(small, downloadShown, "Download as patch");
  const compare = button(small, toggleComparing);
  const browser = new ChangeBrowser({
    actions: [goTo, undo],
    onSelect(change) {
      goTo.hidden = change?.page === null;
    },
  });
  const tally = h("span", { class: "label muted" });
  const subject = h("span", { class: "label muted" });
  const notice = h("div", { class: "panel-notice" });
  const renderNotice = renderer<Notice | undefined>(notice, (shownNotice) => [
    shownNotice && h("p", {}, shownNotice.text),
    shownNotice?.ownErrors === true && button(small, showProblems, "Show problems"),
  ]);

  async function goToSelected(): Promise<void> {
    if (shown && browser.selected) await goToChange(session, shown.file, browser.selected);
  }

  async function revertSelected(): Promise<void> {
    if (shown && browser.selected) await revert(session, shown, browser.selected);
    if (!undo.checkVisibility()) compare.focus();
  }

  async function downloadShown(): Promise<void> {
    if (shown?.other) await downloadComparison(session, shown.file, shown.other);
    else if (shown) await downloadPatch(session, shown.file);
  }

  async function toggleComparing(): Promise<void> {
    if (!shown) return;
    const { file, other } = shown;
    if (other) session.compare(file, undefined);
    else await (await import("../flows/compare.ts")).compareWithAnother(session, file);
  }

  function switchTo(comparison: Comparison | undefined): void {
    shown = comparison;
    browser.reset();
    const other = comparison?.other;
    const origin = other?.name ?? comparison?.file.source.base?.name ?? "the file as it was opened";
    subject.textContent = subject.title = `Compared with ${origin}`;
    undo.textContent = other ? "Take over" : "Revert";
    undo.title = other ? `Make this as it is in ${other.name}` : "Put this back as it was";
    compare.textContent = other ? "Stop comparing" : "Compare with another file…";
  }

  const tools = h("div", { class: "change-bar tools" }, subject, compare, patch);
  return {
    title: "Changes",
    tally,
    element: h("div", { class: "changes" }, tools, notice, browser.element),
    render() {
      const file = session.active;
      const comparison = file && (session.comparisonOf(file) ?? session.changesOf(file));
      if (comparison !== shown) switchTo(comparison);
      if (!comparison) return;
      const { result, other } = comparison;
      const reason = noticeFor(comparison);
      renderNotice(reason);
      notice.hidden = !reason;
      browser.element.hidden = patch.hidden = !!reason;
      const total = result?.ok ? result.value.length : undefined;
      const amount = total === undefined ? "" : total === 0 ? "None" : number(total);
      tally.textContent = other && total ? `${amount} against another file` : amount;
      const headings: Headings = other ? ["The other file", "This file"] : ["Before", "After"];
      if (result?.ok) browser.show(result.value, headings);
    },
  };
}

/** What to say in place of the list. */
function noticeFor({ file, other, result }: Comparison): Notice | undefined {
  const errors = file.problems.errors.length;
  if (errors > 0) {
    const text = `The text has ${count(errors, "error")}. Changes are listed again once it has none.`;
    return { text, ownErrors: true };
  }
  if (other && other.problems.errors.length > 0) {
    return { text: `${other.name} has errors, so it cannot be compared.` };
  }
  if (!result) return { text: "Comparing…" };
  if (!result.ok) {
    return {
      text: result.error.kind === "has-errors" ? "Comparing…" : sentence(result.error.message),
    };
  }
  if (result.value.length > 0) return undefined;
  return {
    text: other
      ? "The two files mean the same."
      : "Nothing has changed. Edit a user, or drop a patch on this page.",
  };
}
