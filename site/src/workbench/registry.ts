// What features add to the frame. Each feature has a `register` function, which app.tsx calls
// before anything is shown. Commands are added to `commands`.

import type { Extension } from "@codemirror/state";
import type { ComponentType } from "preact";
import type { Document } from "../model/content.ts";
import type { Entry } from "../model/entry.ts";
import type { Pack } from "../model/pack.ts";
import type { PageBuffer } from "../model/page-buffer.ts";
import type { Session } from "../model/session.ts";
import type { MenuEntry } from "../ui/menu.tsx";
import type { Choice } from "../ui/quick-pick.tsx";
import { commands } from "./commands.ts";
import { panes } from "./panes.ts";

export type View = ComponentType<{ session: Session }>;

interface PanelSpec {
  id: string;
  title: string;
  shortcut?: string;
  /** It has a tab, and a command that shows it, while this holds. */
  applies(): boolean;
  Body: View;
}

/** A tab beside the editor. Its body exists only while it is in view. */
export interface SidePanel extends PanelSpec {
  /** Asks for room, as for a timeline. On a phone the panel then covers the whole width. */
  wide?: boolean;
}

/** A panel under the editor. Its body keeps its state while it is closed. */
export interface BottomPanel extends PanelSpec {
  /** Stays in view beside the title. */
  Tally: View;
}

export const registry = {
  sidePanels: [] as SidePanel[],
  bottomPanels: [] as BottomPanel[],
  /** Under the list of open files. */
  sidebar: [] as View[],
  /** After the title in the top bar. */
  topBar: [] as View[],
  /** Between the tabs and the text. */
  editorBars: [] as View[],
  /** Asked once for each page. */
  editorExtensions: [] as ((document: Document, buffer: PageBuffer) => Extension)[],
  /** What Go to offers beyond the file in view. */
  destinations: [] as ((typed: string) => AsyncIterable<Choice[]>)[],
  /** What can be done to a file or a member: in its row's menu, and in its place in the editor. */
  entryActions: [] as ((entry: Entry) => MenuEntry[])[],
  /** What can be done to the pack in view, also under More. */
  packActions: [] as ((pack: Pack) => MenuEntry[])[],
};

export function actionsOf(entry: Entry): MenuEntry[] {
  return registry.entryActions.flatMap((actions) => actions(entry));
}

function addShowCommand({ id, title, shortcut, applies }: PanelSpec, run: () => void): void {
  commands.add({
    id: `show.${id}`,
    title: `Show panel: ${title}`,
    shortcut,
    enabled: applies,
    run,
  });
}

export function addSidePanel(panel: SidePanel): void {
  registry.sidePanels.push(panel);
  addShowCommand(panel, () => panes.showSide(panel.id));
}

export function addBottomPanel(panel: BottomPanel): void {
  registry.bottomPanels.push(panel);
  addShowCommand(panel, () => panes.showBottom(panel.id));
}
