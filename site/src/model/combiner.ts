import type { Combination, Failure, Result, Source } from "../core/types.ts";
import type { OpenFile } from "./open-file.ts";
import { SerialQueue } from "./serial-queue.ts";
import type { Session } from "./session.ts";
import { Signal } from "./signal.ts";

export interface Input {
  id: number;
  kind: "binary" | "text" | "patch";
  source: Source;
}

/** The files that are being combined, the choices made, and the helpers that hold them open. */
export class Combiner {
  readonly changed = new Signal();
  readonly #session: Session;
  readonly #work = new SerialQueue();
  readonly #helpers = new Map<Input, Result<OpenFile>>();
  #inputs: Input[] = [];
  #original: Input | undefined;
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

  /** Whether a mod is an archive, whose other members are not combined. */
  get hasPackedMod(): boolean {
    return this.mods.some((mod) => {
      const helper = mod.kind === "binary" ? this.#helpers.get(mod) : undefined;
      return helper?.ok && helper.value.info.layers.some((layer) => layer.startsWith("SARC"));
    });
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

  /** The first binary is taken for the original. */
  add(files: Pick<Input, "kind" | "source">[]): Promise<void> {
    for (const { kind, source } of files) {
      this.#inputs.push({ id: this.#nextId++, kind, source });
    }
    return this.#restart(this.#original ?? this.#firstBinary());
  }

  remove(input: Input): Promise<void> {
    this.#inputs = this.#inputs.filter((other) => other !== input);
    return this.#restart(input === this.#original ? this.#firstBinary() : this.#original);
  }

  setOriginal(input: Input): Promise<void> {
    return this.#restart(input);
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

  /** The original afresh, with the combination as its one step of undo. The caller releases it. */
  openResult(): Promise<Result<OpenFile> | undefined> {
    return this.#run(async () => {
      const edits = this.#outcome?.ok && this.#outcome.value.edits;
      if (!edits || !this.#original) return undefined;
      const opened = await this.#session.openHelper(this.#original.source);
      if (opened.ok) await opened.value.apply(edits, opened.value.revision);
      return opened;
    });
  }

  close(): Promise<void> {
    this.#closed = true;
    return this.#work.run(() => this.#release(() => true));
  }

  #firstBinary(): Input | undefined {
    return this.#inputs.find((input) => input.kind === "binary");
  }

  #settle(choices: (number | null)[]): Promise<void> {
    this.#choices = choices;
    return this.#run(() => this.#combine(choices));
  }

  // Choices go by the number of their conflict, so they do not outlast a change of files.
  #restart(original: Input | undefined): Promise<void> {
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
      await this.#combine(choices);
    });
  }

  async #run<T>(task: () => Promise<T>): Promise<T> {
    this.#pending += 1;
    this.changed.emit();
    try {
      return await this.#work.run(task);
    } finally {
      this.#pending -= 1;
      this.changed.emit();
    }
  }

  async #release(unwanted: (input: Input) => boolean): Promise<void> {
    for (const [input, helper] of [...this.#helpers]) {
      if (!unwanted(input)) continue;
      this.#helpers.delete(input);
      if (helper.ok) await this.#session.release(helper.value);
    }
  }

  async #open(input: Input, original: Input): Promise<Result<OpenFile>> {
    const sources = {
      binary: input.source,
      text: { ...input.source, base: original.source },
      patch: original.source,
    };
    const opened = await this.#session.openHelper(sources[input.kind]);
    if (!opened.ok) return opened;
    const file = opened.value;
    const error =
      input.kind === "patch" ? await patch(file, input) : await this.#findFault(file, original);
    if (!error) return opened;
    await this.#session.release(file);
    return { ok: false, error };
  }

  async #findFault(mod: OpenFile, original: Input): Promise<Failure | undefined> {
    const base = this.#helpers.get(original);
    const { module } = mod.info;
    if (base?.ok && base.value.info.module !== module) {
      const message = `it is an ${module} file, and the original an ${base.value.info.module} file. Combine sounds and effects separately`;
      return { kind: "invalid", message, problems: [] };
    }
    await mod.check();
    if (mod.problems.errors.length === 0) return undefined;
    const problems = mod.problems.errors.map(({ page, line, severity, message }) => ({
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

async function patch(file: OpenFile, { source }: Input): Promise<Failure | undefined> {
  const { result, revision } = await file.ask((call, key) => call("proposePatch", key, source));
  if (!result.ok) return result.error;
  await file.apply(result.value.edits, revision);
  return undefined;
}
