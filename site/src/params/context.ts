import type { EditorView } from "@codemirror/view";

/** The game's files as the user has them open: a mod over the game, with pending edits. */
export interface Romfs {
  readFile(path: string): Promise<Uint8Array | null>;
  /** The names of the files in a folder. */
  list(folder: string): Promise<string[]>;
  /** Shows a file, and gives its editor if it has a text. */
  openPath(path: string, member?: string): Promise<EditorView | undefined>;
}

/** A parameter file that is being shown. */
export interface ParamContext extends Romfs {
  /** Of the file, or of the archive that holds it. */
  path: string;
  member?: string;
  view: EditorView;
  /** For changes other than typing in this file. Gives a function that stops listening. */
  onFilesChanged(listener: () => void): () => void;
}
