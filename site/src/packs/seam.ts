// What a feature, such as effective values, may know of open BYML files, packs and folders.
import type { ChangeSpec, Extension } from "@codemirror/state";
import type { BymlTarget } from "../core/services/packs.ts";
import type { Problem, Result } from "../core/types.ts";
import type { OpenFile } from "../model/open-file.ts";
import type { Session } from "../model/session.ts";
import type { Signal } from "../model/signal.ts";

export interface TextProblem extends Omit<Problem, "page"> {
  /** Offered in its tooltip. They count in the text that was checked. */
  fixes?: { label: string; changes: ChangeSpec }[];
}

/** A selection in a text, counted as in a JavaScript string. */
export interface Position {
  from: number;
  to?: number;
}

/** An open archive: alone, in a folder, or in another archive. */
export interface PackContext {
  /** As for a document. */
  readonly path: string;
  readonly pack: PackContext | undefined;
  /** Without those that have been removed. */
  memberNames(): string[];
  /** With its pending edits, as for `readFile`. */
  readMember(name: string): Promise<Uint8Array | undefined>;
  /** The archive with its pending edits, as for `readFile`. */
  read(): Promise<Uint8Array>;
  /** Shows a member, and selects `position` if it is YAML. */
  openMember(name: string, position?: Position): Promise<Opened | undefined>;
}

/** Where a BYML file is, or is about to be. */
export interface Place {
  /** Its name in `pack`, or else its path from the top of the romfs. For a loose file, a guess. */
  readonly path: string;
  readonly pack: PackContext | undefined;
}

/** A BYML file that is open as YAML. */
export interface DocumentContext extends Place {
  /** Rises with every edit. */
  readonly revision: number;
  text(): string;
  /** Edits the text as one step of undo. With `select`, a place in the new text, also shows it. */
  edit(changes: ChangeSpec, select?: Position): void;
  show(position?: Position): void;
}

export type Opened =
  | { kind: "yaml"; document: DocumentContext }
  | { kind: "pack"; pack: PackContext }
  | { kind: "database"; file: OpenFile };

/** The game's files: those opened alone, then the mod folder's, then the game folder's. */
export interface GameFiles {
  readonly hasFolder: boolean;
  /** What `readFile` gives may have changed, through an edit or a file opened or closed. */
  readonly changed: Signal;
  /**
   * Takes an exact path, such as `Pack/ResidentCommon.pack.zs`. Pending edits are included, each as
   * its text last stood without errors, and an edited file may come without its compression. The
   * same array is given again while nothing changes. The folder's dictionaries are already in use.
   */
  readFile(path: string): Promise<Uint8Array | undefined>;
  /** The names of the files in one folder, such as `SLink2`. */
  listFiles(folder: string): Promise<string[]>;
  /** Shows a file or a member of it. Gives nothing if it is absent, or was refused with a reason. */
  openPath(path: string, member?: string, position?: Position): Promise<Opened | undefined>;
  /** Asks the user for a romfs folder. */
  chooseFolder(): Promise<void>;
}

/** What is in view: the document in the editor, and its pack or else the pack last chosen. */
export interface Focus {
  document: DocumentContext | undefined;
  pack: PackContext | undefined;
}

/** A tab of the panel beside the editor. */
export interface FeaturePanel {
  title: string;
  element: HTMLElement;
  appliesTo(focus: Focus): boolean;
  /** Called while it is in view, after every change, so it must be cheap. */
  render(focus: Focus): void;
}

/** Checks and builds the YAML of one file. */
export interface YamlBuilder {
  check(text: string, base: Uint8Array | undefined): Promise<TextProblem[]>;
  build(name: string, text: string, target: BymlTarget): Promise<Result<Uint8Array<ArrayBuffer>>>;
}

export interface Feature {
  panels?: FeaturePanel[];
  /** For a file whose types depend on other files. It reads drafts, so it must not build one. */
  builderFor?(place: Place): YamlBuilder | undefined;
  /** Asked once for each document. The view and its updates come by CodeMirror's own means. */
  extensions?(document: DocumentContext): Extension;
  /** Asked after a pause in typing, if the text is sound YAML. An error blocks the download. */
  check?(document: DocumentContext, text: string): Promise<TextProblem[]>;
  /** Items for the menu of a pack. */
  packActions?(pack: PackContext): { label: string; detail: string; run(): unknown }[];
}

export interface FeatureHost {
  session: Session;
  files: GameFiles;
  /** Checks the open documents again, and renders the panels. */
  refresh(): void;
  showPanel(panel: FeaturePanel): void;
}
