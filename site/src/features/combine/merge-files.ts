// Versions of one database, with no game around them.

import { isError } from "../../model/content.ts";
import type { Database } from "../../model/database.ts";
import type { Entry } from "../../model/entry.ts";
import type { Session } from "../../model/session.ts";
import type { Failure, PageEdit, Result, Source } from "../../platform/core/types.ts";
import { entryWithin, loadEntry } from "../../workbench/opening/load-entry.ts";
import { projectOf } from "../../workbench/opening/projects.ts";
import type { FileInput, Input, Merged } from "./inputs.ts";
import { type Carried, carryOtherMembers } from "./other-members.ts";

/** Holds the files open as helpers, from one try to the next. */
export class FileMerger {
  /** What the result takes from the mods' packs, besides the database. */
  carried: Carried | undefined;
  readonly #session: Session;
  readonly #helpers = new Map<Input, Result<Database>>();
  #original: FileInput | undefined;

  constructor(session: Session) {
    this.#session = session;
  }

  failureOf(input: Input): Failure | undefined {
    const helper = this.#helpers.get(input);
    return helper?.ok === false ? helper.error : undefined;
  }

  /** Gives nothing without a mod, or while a file cannot be used. */
  async merge(
    original: FileInput,
    mods: FileInput[],
    nameOf: (mod: Input) => string,
    choices: (number | null)[],
  ): Promise<Result<Merged> | undefined> {
    const inputs: Input[] = [original, ...mods];
    await this.release((input) => original !== this.#original || !inputs.includes(input));
    this.#original = original;
    const files: Database[] = [];
    const packs: Source[] = [];
    for (const input of [original, ...mods]) {
      const helper = this.#helpers.get(input) ?? (await this.#open(input, original));
      this.#helpers.set(input, helper);
      if (!helper.ok) continue;
      files.push(helper.value);
      if (input !== original && input.kind === "binary" && isPacked(helper.value))
        packs.push({ name: nameOf(input), bytes: input.source.bytes });
    }
    const [base, ...versions] = files;
    if (!base || mods.length === 0 || files.length < inputs.length) return undefined;

    const { call } = this.#session.core;
    const carried =
      packs.length > 0
        ? await carryOtherMembers(call, original.source, packs, await this.#pathIn(original))
        : undefined;
    if (carried?.ok === false) return carried;
    this.carried = carried?.value;
    const keys = versions.map(({ key }) => key);
    const { result } = await base.ask((call, key) => call("combine", key, keys, choices));
    const parties = mods.map((input) => ({ input }));
    return result.ok ? { ok: true, value: { ...result.value, parties } } : result;
  }

  /** The original afresh, in a project that is not listed, with the combination as its edits. */
  async openResult(original: FileInput, edits: PageEdit[]): Promise<Entry | undefined> {
    const { name, bytes } = original.source;
    const file = (await projectOf(this.#session, { name, bytes }))?.file;
    if (!file) return undefined;
    if (this.carried?.members.length) file.project.commit([file.replace(this.carried.bytes)], file);
    const entry = await entryWithin(file, await this.#pathIn(original));
    const database = entry && (await loadEntry(entry));
    if (database?.kind !== "database") return undefined;
    await database.apply(edits, database.revision);
    file.project.view(entry);
    return file;
  }

  async release(unwanted: (input: Input) => boolean = () => true): Promise<void> {
    for (const [input, helper] of [...this.#helpers]) {
      if (!unwanted(input)) continue;
      this.#helpers.delete(input);
      if (helper.ok) await this.#session.release(helper.value);
    }
  }

  /** The members that lead to its database. */
  async #pathIn({ source }: FileInput): Promise<string[]> {
    const found = source.member
      ? undefined
      : await this.#session.core.call("packs.databases", source);
    return (found?.ok ? found.value[0] : source.member)?.split("//") ?? [];
  }

  async #open(input: FileInput, original: FileInput): Promise<Result<Database>> {
    const sources = {
      binary: input.source,
      text: { ...input.source, base: original.source },
      patch: original.source,
    };
    const opened = await this.#session.openDatabase(sources[input.kind]);
    if (!opened.ok) return opened;
    const file = opened.value;
    const error =
      input.kind === "patch" ? await patch(file, input) : await this.#findFault(file, original);
    if (!error) return opened;
    await this.#session.release(file);
    return { ok: false, error };
  }

  async #findFault(mod: Database, original: FileInput): Promise<Failure | undefined> {
    const base = this.#helpers.get(original);
    const { module } = mod.info;
    if (base?.ok && base.value.info.module !== module) {
      const message = `it is an ${module} file, and the original an ${base.value.info.module} file. Combine sounds and effects separately`;
      return { kind: "invalid", message, problems: [] };
    }
    if (base?.ok && mod.info.source === "binary" && isPacked(mod) && !isPacked(base.value)) {
      const message =
        "it is a pack, whose other members would be left out. Give the game’s own pack as the original";
      return { kind: "invalid", message, problems: [] };
    }
    await mod.check();
    if (mod.errors === 0) return undefined;
    const problems = mod.problems.filter(isError).map(({ page, line, severity, message }) => ({
      file: mod.name,
      severity,
      message: `${mod.pages.get(page).title}, line ${line}: ${message}`,
    }));
    return {
      kind: "invalid",
      message: "it has errors. Open it in the editor to fix them",
      problems,
    };
  }
}

function isPacked({ info }: Database): boolean {
  return info.layers.some((layer) => layer.startsWith("SARC"));
}

async function patch(file: Database, { source }: FileInput): Promise<Failure | undefined> {
  const { result, revision } = await file.ask((call, key) => call("proposePatch", key, source));
  if (!result.ok) return result.error;
  await file.apply(result.value.edits, revision);
  return undefined;
}
