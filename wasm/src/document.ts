import { type Bridge, decodeText, mapResult } from "./bridge.ts";
import { Handle } from "./handle.ts";
import { countOf } from "./project-file.ts";
import type {
  Change,
  Combination,
  DocumentInfo,
  Measurement,
  Page,
  PatchProposal,
  PortedFile,
  Problem,
  Proposal,
  Result,
  SaveChoice,
  SaveKind,
} from "./types.ts";

/**
 * An open database. Its methods throw only if it is closed, or for a page that it lacks. Those that
 * give a Result need documents without errors, and answer `has-errors` otherwise.
 */
export class Document {
  /** @internal */
  readonly bridge: Bridge;
  /** @internal */
  readonly handle: Handle;
  readonly id: number;

  /** @internal */
  constructor(bridge: Bridge, id: number) {
    this.bridge = bridge;
    this.handle = new Handle(bridge, id);
    this.id = id;
  }

  info(): DocumentInfo {
    return this.handle.expect("info", {});
  }

  /** ParamDefines, then the users in the file's order, then those added since. */
  pages(): Page[] {
    return this.handle.expect("pages", {});
  }

  page(page: number): Page {
    return this.handle.expect("page", { page });
  }

  /** The page of the user whose hash is that of `name`, whether or not the file knows the name. */
  findUser(name: string): number | null {
    return this.handle.expect("findUser", { name });
  }

  /** Lines end in LF. A removed page gives "". */
  text(page: number): string {
    return decodeText(this.handle.expect("text", { page }));
  }

  /**
   * Replaces a page's text, whether or not it parses, and gives that page's problems. `null`
   * removes a user. A page beyond the last adds one; any pages between are there, but removed.
   */
  setText(page: number, text: string | null): Problem[] {
    return this.handle.expect("setText", { page, text });
  }

  /**
   * Every error, and the warnings that the opened binary did not have, in the order of the pages.
   * After a change to ParamDefines this checks every user again, which takes a moment.
   */
  problems(): Problem[] {
    return this.handle.expect("problems", {});
  }

  /** The kinds of file that suit this document, the likeliest first. */
  saveChoices(): SaveChoice[] {
    return this.handle.expect("saveChoices", {});
  }

  /**
   * Gives a file that has been read back and compared. If nothing changed, it is the original.
   * Text with `braces: false` is printed afresh, without comments.
   */
  save(kind: SaveKind, options: { braces?: boolean } = {}): Result<Uint8Array<ArrayBuffer>> {
    return this.handle.call("save", { ...options, kind });
  }

  /** The value or the text of all that a path names, such as `Sword/Swing:Volume`. */
  get(path: string): Result<{ path: string; value: string }[]> {
    return this.handle.call("get", { path });
  }

  /** Sets all that a path names to a value as the text spells it, and gives how many that was. */
  set(path: string, value: string | number | boolean): Result<number> {
    const steps = [{ document: this.id, path, value: String(value) }];
    return mapResult(this.bridge.call("edit", { steps }), countOf);
  }

  /** The text of a patch file that turns this document into `changed`. */
  diff(changed: Document): Result<string> {
    return changed.patch(this);
  }

  /** Applies a patch file, all or nothing, and says what it did. */
  apply(patch: Uint8Array | string, name = "patch"): Result<PatchProposal> {
    return this.handle.call("apply", { patch: { path: name, bytes: patch }, commit: true });
  }

  /**
   * Takes in the changes of mods of this document. If `edits` comes back `null`, nothing has
   * changed: there are `conflicts` and no `prefer`, or the result has errors in `problems`.
   */
  merge(mods: Document[], options: { prefer?: "first" | "last" } = {}): Result<Combination> {
    return this.handle.call("combine", {
      ...options,
      mods: mods.map((mod) => mod.id),
      commit: true,
    });
  }

  /** How large the binary would be now. */
  measure(): Result<Measurement> {
    return this.handle.call("measure", {});
  }

  /**
   * What differs from the opened binary, or from a text's base, or else from the opened text.
   * With `other`, what differs from that document as it stands.
   */
  changes(other?: Document): Result<Change[]> {
    return this.handle.call("changes", { other: other?.id });
  }

  /** Undoes one of `changes(other)`, by its index, with any that cannot stand without it. */
  revert(change: number, other?: Document): Result<Proposal> {
    return this.handle.call("revert", { change, other: other?.id });
  }

  /** The text of a patch file that makes all of `changes(other)`. */
  patch(other?: Document): Result<string> {
    return mapResult(this.handle.call("patch", { other: other?.id }), decodeText);
  }

  /** What a patch file would do. One that does not apply is `invalid`, with its places. */
  proposePatch(name: string, bytes: Uint8Array): Result<PatchProposal> {
    return this.handle.call("apply", { patch: { path: name, bytes } });
  }

  /**
   * Copies the users or call tables at `path` in another document, of any game. Call tables go
   * under `to`, or to the user of the same name. `as` gives the copy a new name or key. With
   * `replace` it takes the place of one that has that name already.
   */
  proposeCopy(
    source: Document,
    path: string,
    options: { to?: string; as?: string; replace?: boolean } = {},
  ): Result<Proposal> {
    return this.handle.call("copy", { ...options, source: source.id, path });
  }

  /**
   * Merges mods of this document, as it stands. `choices` has the index of a side for each
   * conflict, or `null`. The same documents always give the same conflicts in the same order.
   */
  combine(mods: Document[], choices: (number | null)[] = []): Result<Combination> {
    return this.handle.call("combine", { mods: mods.map((mod) => mod.id), choices });
  }

  /**
   * The binary for another game or platform. Each game has its own ParamDefines, so for another
   * game give `base`, an open binary of that game, whose definitions and wrapping are taken.
   */
  port(target: { base?: Document; game?: string; platform?: string }): Result<PortedFile> {
    const ported = this.handle.call("port", { ...target, base: target.base?.id });
    if (!ported.ok) return ported;
    const { documents, warnings } = ported.value;
    const result = new Handle(this.bridge, documents[0]);
    const [{ kind, name }] = result.expect("saveChoices", {});
    const saved = result.call("save", { kind });
    result.expect("close", {});
    return mapResult(saved, (bytes) => ({ name, bytes, warnings }));
  }

  close(): void {
    this.handle.expect("close", {});
  }
}
