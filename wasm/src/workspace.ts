import { Bridge, mapResult } from "./bridge.ts";
import { Document } from "./document.ts";
import { Params } from "./params.ts";
import type { FileKind, Game, Platform, Result, SizeTableUpdate } from "./types.ts";

export interface OpenOptions {
  /** For a text: the open binary that it was made from. Its edits are not taken over, and it may be closed afterwards. */
  base?: Document;
  /** For a text without a base: ids from `games()` and `platforms()`. */
  game?: string;
  platform?: string;
  /** For an archive that holds several databases. */
  member?: string;
}

/** Holds open documents, and the dictionaries and names that they share. */
export class Workspace {
  /** @internal */
  readonly bridge: Bridge;
  readonly params: Params;

  /** @internal */
  constructor(bridge: Bridge) {
    this.bridge = bridge;
    this.params = new Params(bridge);
  }

  games(): Game[] {
    return this.bridge.expect("games", {});
  }

  platforms(): Platform[] {
    return this.bridge.expect("platforms", {});
  }

  /**
   * Guesses which call takes a file that is no BYML or pack. `open` says why it refuses one.
   * @internal
   */
  identify(bytes: Uint8Array): FileKind {
    return this.bridge.expect("identify", { file: { path: "", bytes } });
  }

  /** Takes `Pack/ZsDic.pack.zs`, or one `.zsdic`. */
  addDictionary(bytes: Uint8Array): Result<null> {
    return this.bridge.call("addDictionary", { file: { path: "dictionary", bytes } });
  }

  /**
   * Takes user names, one to a line, and gives their number. Open documents use them at once: the
   * title and text of an unedited page may change.
   */
  addNames(bytes: Uint8Array): Result<number> {
    return this.bridge.call("addNames", { file: { path: "names", bytes } });
  }

  /** Opens a binary, in any layers, or a text. A text opens with the errors that its pages hold. */
  open(name: string, bytes: Uint8Array, options: OpenOptions = {}): Result<Document> {
    const { base, member, game, platform } = options;
    const file = { path: name, bytes, member };
    const opened = this.bridge.call("open", { file, use: "edit", base: base?.id, game, platform });
    return mapResult(opened, ({ documents }) => new Document(this.bridge, documents[0]));
  }

  /**
   * Raises the entries of a resource size table for the files of a mod. It never lowers one. For a
   * pack, `covered` may be an earlier copy that the table suffices for: members that are the same
   * in both then keep their entries.
   */
  updateSizes(
    table: { name: string; bytes: Uint8Array },
    files: { path: string; bytes: Uint8Array; covered?: Uint8Array }[],
  ): Result<SizeTableUpdate> {
    return this.bridge.call("updateSizes", {
      table: { path: table.name, bytes: table.bytes },
      files,
    });
  }
}

/** Loads the core. Each workspace has a WebAssembly instance of its own. */
export async function createWorkspace(): Promise<Workspace> {
  return new Workspace(await Bridge.create());
}
