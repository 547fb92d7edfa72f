import type { Session } from "../../model/session.ts";
import type { CheckedSnippet } from "../../platform/core/services/share.ts";
import type { Snippet } from "../../platform/core/types.ts";
import { Button } from "../../ui/buttons.tsx";
import { ask, confirm } from "../../ui/dialog.tsx";
import { showFailure } from "../../ui/failure.tsx";
import { toast, withProgress } from "../../ui/notices.tsx";
import { decodeLink } from "./link.ts";
import type { LinkedMod } from "./linked-mod.ts";
import { ModView } from "./mod-view.tsx";
import { Refusal } from "./snippet.ts";
import { SnippetView } from "./snippet-view.tsx";
import { offerToUse } from "./use-button.tsx";
import { buildLinkedMod } from "./use-mod.tsx";
import { useSnippet } from "./use-snippet.tsx";

import "./share.css";

const WORDING = {
  patch: [
    "A shared patch",
    "These are the changes that it makes. Apply it to your own copy of the game’s file, and download the result.",
  ],
  other: [
    "A shared snippet",
    "It needs no game file. Edit it to try things out: the link stays as it is.",
  ],
} as const;

/** A snippet is never listed as a file: built into a database, it would crash a game. */
export async function openLink(session: Session, code: string): Promise<void> {
  try {
    const content = await decodeLink(code);
    await ("files" in content ? showMod(session, content) : show(session, content));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await showFailure("Cannot open this link", error);
  }
}

async function showMod(session: Session, mod: LinkedMod): Promise<void> {
  await ask<void>("A shared mod", (answer) => ({
    body: (
      <>
        <p>
          This is all that it changes. Give your own copy of the game, and get the finished mod.
        </p>
        <ModView mod={mod} />
      </>
    ),
    dismiss: "Close",
    focusDismiss: true,
    actions: (
      <Button look="primary" onClick={async () => (await buildLinkedMod(session, mod)) && answer()}>
        Build it for my game…
      </Button>
    ),
    wide: true,
  }));
}

async function show(session: Session, snippet: Snippet): Promise<void> {
  let latest: { shown: Snippet; checked: CheckedSnippet } | undefined;
  let close = (): void => {};

  async function use(dropped?: File[]): Promise<void> {
    await view.settle();
    const isUsable = latest?.checked.kind === "patch" || latest?.checked.copy;
    if (!latest || !isUsable || latest.shown.text !== view.snippet.text) return;
    const file = await useSnippet(session, latest.shown, latest.checked, dropped);
    if (!file) return;
    close();
    toast(`Press Download to get the changed ${file.name}.`);
  }

  const view = new SnippetView({
    editable: true,
    theme: "auto",
    height: "fill",
    showPlays: true,
    action(shown, checked) {
      latest = { shown, checked };
      return offerToUse(checked, use);
    },
  });
  await withProgress("Opening the link", view.load(snippet));

  const [title, introduction] = latest?.checked.kind === "patch" ? WORDING.patch : WORDING.other;
  await ask<void>(title, (answer) => {
    close = answer;
    return {
      body: (
        <>
          <p>{introduction}</p>
          <div
            class="linked-snippet"
            ref={(host) => void (host && !host.firstChild && host.append(view.element))}
          />
        </>
      ),
      dismiss: "Close",
      focusDismiss: true,
      onDrop: (...files) => void use(files),
      wide: true,
      work: { exists: () => view.snippet.text !== snippet.text, mayDiscard },
    };
  });
  view.close();
}

function mayDiscard(): Promise<boolean> {
  return confirm({
    title: "Discard your edits to this snippet?",
    paragraphs: ["They are kept nowhere else. To keep them, go back and press Copy."],
    accept: "Discard edits",
    decline: "Keep editing",
    destructive: true,
  });
}
