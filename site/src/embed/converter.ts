import type { BymlTarget } from "../core/services/packs.ts";
import type { NamedBytes, Result } from "../core/types.ts";
import { deliver } from "../flows/deliver.ts";
import { addDictionary } from "../flows/dictionaries.ts";
import { download } from "../flows/download.ts";
import { openHelper } from "../flows/open-database.ts";
import { identifyFiles, readFile } from "../flows/read-file.ts";
import type { Session } from "../model/session.ts";
import { askForBymlTarget, type OfferedBase } from "../packs/dialogs/byml-target.ts";
import { attempt } from "../packs/flows/attempt.ts";
import { askSupplying, isParamPath } from "../params/supplying.ts";

const BASES_KEPT = 3;

/** Turns binaries into text and text into binaries. The last few binaries are offered as bases. */
export class Converter {
  readonly #session: Session;
  #bymlBases: OfferedBase[] = [];
  /** Any of these may be the parent of a later one. They go by the names of their binaries. */
  readonly #paramFiles = new Map<string, Uint8Array>();

  constructor(session: Session) {
    this.#session = session;
  }

  async convert(files: File[]): Promise<void> {
    const session = this.#session;
    const inputs = await identifyFiles(session, files);
    for (const { file, kind } of inputs) {
      if (kind === "dictionary") await addDictionary(session, file);
      if (isParamPath(file.name))
        this.#paramFiles.set(file.name.replace(/\.ya?ml$/, ""), file.bytes);
    }
    for (const { file } of inputs.filter(({ kind }) => kind !== "dictionary")) {
      const survey = await attempt(session, "open", file.name, () =>
        session.core.call("packs.survey", file),
      );
      if (survey?.kind === "byml") await this.#toYaml(file);
      else if (survey?.kind === "yaml") await this.#toByml(file);
      else if (survey) await this.#convertDatabase(file);
    }
  }

  async #convertDatabase(source: NamedBytes): Promise<void> {
    const session = this.#session;
    const file = await openHelper(session, source);
    if (!file) return;
    const isBinary = file.info.source === "binary";
    const choice = file.saveChoices.find(({ kind }) => (kind === "text") === isBinary);
    if (isBinary) await session.list(file);
    await download(session, file, choice);
    await session.release(file);
    for (const old of session.files.slice(0, -BASES_KEPT)) await session.close(old);
  }

  async #toYaml(file: NamedBytes): Promise<void> {
    const { core } = this.#session;
    const read = await attempt(this.#session, "open", file.name, () =>
      core.call("packs.toYaml", file),
    );
    if (!read) return;
    const format = { version: read.version, byteOrder: read.byteOrder };
    this.#bymlBases = [{ ...file, format }, ...this.#bymlBases].slice(0, BASES_KEPT);
    deliver(`${file.name}.yml`, read.text);
  }

  async #toByml(file: NamedBytes): Promise<void> {
    const { core } = this.#session;
    const read = await attempt(this.#session, "open", file.name, () =>
      core.call("packs.decodeYaml", file),
    );
    const answer = read && (await askForBymlTarget(file.name, this.#bymlBases));
    const chosen = answer instanceof File ? await readFile(answer) : answer;
    if (!read || !chosen) return;
    const [name, target] =
      "version" in chosen ? [read.binaryName, chosen] : [chosen.name, { base: chosen.bytes }];
    const built = await attempt(this.#session, "build", name, () =>
      this.#build(name, read.text, target),
    );
    if (built) deliver(name, built);
  }

  async #build(
    name: string,
    text: string,
    target: BymlTarget,
  ): Promise<Result<Uint8Array<ArrayBuffer>>> {
    const { call } = this.#session.core;
    if (!isParamPath(name)) return call("packs.toByml", name, text, target);
    await call("params.forget");
    const read = async (path: string) =>
      this.#paramFiles.get(path.slice(path.lastIndexOf("/") + 1));
    return askSupplying(call, read, () =>
      call("params.toByml", name, { path: name, text }, target),
    );
  }
}
