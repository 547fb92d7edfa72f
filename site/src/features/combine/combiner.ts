import { Revision } from "../../base/revision.ts";
import { SerialQueue } from "../../base/serial-queue.ts";
import { isError } from "../../model/content.ts";
import type { Database } from "../../model/database.ts";
import type { Session } from "../../model/session.ts";
import type {
  Combination,
  Conflict,
  Failure,
  PageEdit,
  Result,
  Source,
} from "../../platform/core/types.ts";
import { type Carried, carryOtherMembers } from "./other-members.ts";

export interface Input {
  id: number;
  kind: "binary" | "text" | "patch";
  source: Source;
}

/** The files that are being combined, the choices made, and the helpers that hold them open. */
export class Combiner {
  /** Whatever shows it reads this. */
  readonly changes = new Revision();
  readonly #session: Session;
  readonly #work = new SerialQueue();
  readonly #helpers = new Map<Input, Result<Database>>();
  #inputs: Input[] = [];
  #original: Input | undefined;
  #marked: Input | undefined;
  #carried: Carried | undefined;
  /** The side chosen in each conflict so far, by what the conflict is about. */
  readonly #chosen = new Map<string, number>();
  #choices: (number | null)[] = [];
  #outcome: Result<Combination> | undefined;
  #nextId = 1;
  #pending = 0;
  #closed = false;

  constructor(session: Session) {
    this.#session = session;
  }

  get inputs(): readonly Input[] {
    return this.#inputs;
  }

  get original(): Input | undefined {
    return this.#original;
  }

  /** In the order in which `outcome` numbers them. */
  get mods(): Input[] {
    return this.#inputs.filter((input) => input !== this.#original);
  }

  get choices(): readonly (number | null)[] {
    return this.#choices;
  }

  /** Nothing until there is an original and a mod, and every file can be used. */
  get outcome(): Result<Combination> | undefined {
    return this.#outcome;
  }

  /** What the result takes from the mods' packs, besides the database. */
  get carried(): Carried | undefined {
    return this.#outcome?.ok ? this.#carried : undefined;
  }

  /** Whether the result would just be the one mod, as when two mods are given and no original. */
  get hasLoneMod(): boolean {
    const [only, ...more] = this.mods;
    return only?.kind === "binary" && more.length === 0;
  }

  get busy(): boolean {
    return this.#pending > 0;
  }

  /** A mod's name, or its number if another has that name too, as mods of one database do. */
  nameOf(mod: number): string {
    const name = this.mods[mod]?.source.name ?? "";
    const alike = this.#inputs.filter(({ source }) => source.name === name);
    return alike.length > 1 ? `Mod ${mod + 1}` : name;
  }

  failureOf(input: Input): Failure | undefined {
    const helper = this.#helpers.get(input);
    return helper?.ok === false ? helper.error : undefined;
  }

  add(files: Pick<Input, "kind" | "source">[]): Promise<void> {
    for (const { kind, source } of files) {
      this.#inputs.push({ id: this.#nextId++, kind, source });
    }
    return this.#restart();
  }

  remove(input: Input): Promise<void> {
    this.#inputs = this.#inputs.filter((other) => other !== input);
    if (input === this.#marked) this.#marked = undefined;
    return this.#restart();
  }

  setOriginal(input: Input): Promise<void> {
    this.#marked = input;
    return this.#restart();
  }

  addOriginal(source: Source): Promise<void> {
    const input: Input = { id: this.#nextId++, kind: "binary", source };
    this.#inputs.unshift(input);
    return this.setOriginal(input);
  }

  choose(conflict: number, side: number): Promise<void> {
    return this.#settle(this.#choices.with(conflict, side));
  }

  /** Settles every conflict for the earliest, or the latest, mod that has a side in it. */
  prefer(end: "first" | "last"): Promise<void> {
    if (!this.#outcome?.ok) return Promise.resolve();
    const choices = this.#outcome.value.conflicts.map(({ sides }) => {
      const ranks = sides.map(({ mods }) =>
        end === "first" ? -Math.min(...mods) : Math.max(...mods),
      );
      return ranks.indexOf(Math.max(...ranks));
    });
    return this.#settle(choices);
  }

  /** What the result is made of: the original, its other members as combined, and the database's edits. */
  result(): Promise<
    { original: Source; member?: string; carried?: Uint8Array; edits: PageEdit[] } | undefined
  > {
    return this.#run(async () => {
      const edits = this.#outcome?.ok && this.#outcome.value.edits;
      if (!edits || !this.#original) return undefined;
      const original = this.#original.source;
      const carried = this.#carried?.members.length ? this.#carried.bytes : undefined;
      return { original, member: await this.#memberOf(original), carried, edits };
    });
  }

  close(): Promise<void> {
    this.#closed = true;
    return this.#work.run(() => this.#release(() => true));
  }

  /**
   * No byte tells the game's file from a mod, and a mod that is taken for it loses its changes.
   * Patches alone undo nothing, so only beside them can a binary be taken unasked.
   */
  #evidentOriginal(): Input | undefined {
    const [only, ...more] = this.#inputs.filter(({ kind }) => kind !== "patch");
    const isEvident = only?.kind === "binary" && more.length === 0 && this.#inputs.length > 1;
    return isEvident ? only : undefined;
  }

  /** A conflict is the same one for as long as the same files have the same sides in it. */
  #subjectOf({ path, reason, sides }: Conflict, ids: number[]): string {
    const parties = sides.map(({ mods }) => mods.map((mod) => ids[mod]));
    return JSON.stringify([this.#original?.id, path, reason, parties]);
  }

  #subjectsOf(conflicts: Conflict[]): string[] {
    const ids = this.mods.map(({ id }) => id);
    return conflicts.map((conflict) => this.#subjectOf(conflict, ids));
  }

  async #memberOf(source: Source): Promise<string | undefined> {
    const found = source.member
      ? undefined
      : await this.#session.core.call("packs.databases", source);
    return found?.ok ? found.value[0] : source.member;
  }

  #isPacked(input: Input): boolean {
    const helper = input.kind === "binary" ? this.#helpers.get(input) : undefined;
    return !!helper?.ok && isPacked(helper.value);
  }

  async #carry(original: Input): Promise<Result<Carried | undefined>> {
    const packs = this.mods.flatMap((mod, index) =>
      this.#isPacked(mod) ? [{ name: this.nameOf(index), bytes: mod.source.bytes }] : [],
    );
    if (packs.length === 0) return { ok: true, value: undefined };
    const path = (await this.#memberOf(original.source))?.split("//") ?? [];
    return carryOtherMembers(this.#session.core.call, original.source, packs, path);
  }

  #settle(choices: (number | null)[]): Promise<void> {
    const subjects = this.#subjectsOf(this.#outcome?.ok ? this.#outcome.value.conflicts : []);
    for (const [index, subject] of subjects.entries()) {
      const side = choices[index];
      if (typeof side === "number") this.#chosen.set(subject, side);
    }
    this.#choices = choices;
    return this.#run(() => this.#combine(choices));
  }

  #restart(): Promise<void> {
    const original = this.#marked ?? this.#evidentOriginal();
    const replaced = original !== this.#original;
    this.#original = original;
    const choices: null[] = [];
    this.#choices = choices;
    this.#outcome = undefined;
    return this.#run(async () => {
      await this.#release((input) => replaced || !this.#inputs.includes(input));
      if (!original || choices !== this.#choices || this.#closed) return;
      for (const input of [original, ...this.mods]) {
        if (!this.#helpers.has(input)) this.#helpers.set(input, await this.#open(input, original));
      }
      const carried = await this.#carry(original);
      if (choices !== this.#choices) return;
      if (!carried.ok) {
        this.#outcome = carried;
        return;
      }
      this.#carried = carried.value;
      await this.#combine(choices);
      await this.#recallChoices();
    });
  }

  async #recallChoices(): Promise<void> {
    if (!this.#outcome?.ok) return;
    const subjects = this.#subjectsOf(this.#outcome.value.conflicts);
    if (!subjects.some((subject) => this.#chosen.has(subject))) return;
    this.#choices = subjects.map((subject) => this.#chosen.get(subject) ?? null);
    await this.#combine(this.#choices);
  }

  async #run<T>(task: () => Promise<T>): Promise<T> {
    this.#pending += 1;
    this.changes.raise();
    try {
      return await this.#work.run(task);
    } finally {
      this.#pending -= 1;
      this.changes.raise();
    }
  }

  async #release(unwanted: (input: Input) => boolean): Promise<void> {
    for (const [input, helper] of [...this.#helpers]) {
      if (!unwanted(input)) continue;
      this.#helpers.delete(input);
      if (helper.ok) await this.#session.release(helper.value);
    }
  }

  async #open(input: Input, original: Input): Promise<Result<Database>> {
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

  async #findFault(mod: Database, original: Input): Promise<Failure | undefined> {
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

  // Every change of files or choices makes a new array, so an older one marks work that is overtaken.
  async #combine(choices: (number | null)[]): Promise<void> {
    if (choices !== this.#choices) return;
    const helpers = [this.#original, ...this.mods].map(
      (input) => input && this.#helpers.get(input),
    );
    const [original, ...mods] = helpers.flatMap((helper) => (helper?.ok ? [helper.value] : []));
    if (!original || mods.length === 0 || mods.length < helpers.length - 1) return;
    // The core has nothing new to say until the last conflict is settled.
    if (this.#outcome && choices.includes(null)) return;
    const keys = mods.map((mod) => mod.key);
    const { result } = await original.ask((call, key) => call("combine", key, keys, choices));
    if (choices !== this.#choices) return;
    this.#outcome = result;
    if (result.ok) this.#choices = result.value.conflicts.map((_, index) => choices[index] ?? null);
  }
}

function isPacked({ info }: Database): boolean {
  return info.layers.some((layer) => layer.startsWith("SARC"));
}

async function patch(file: Database, { source }: Input): Promise<Failure | undefined> {
  const { result, revision } = await file.ask((call, key) => call("proposePatch", key, source));
  if (!result.ok) return result.error;
  await file.apply(result.value.edits, revision);
  return undefined;
}
