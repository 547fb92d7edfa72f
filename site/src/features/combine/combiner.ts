import { computed, signal } from "@preact/signals";
import { SerialQueue } from "../../base/serial-queue.ts";
import type { Layer } from "../../model/layer.ts";
import type { Session } from "../../model/session.ts";
import { Stopped } from "../../platform/core/client.ts";
import type { Failure, Settlement } from "../../platform/core/types.ts";
import { type FileInput, type Input, isFile, type Merged, type Outcome } from "./inputs.ts";
import { mergeFiles } from "./merge-files.ts";
import { mergeMods, type Rules } from "./merge-mods.ts";

interface Setup extends Rules {
  inputs: Input[];
  /** For single files: the one that the user says is the game's. */
  marked?: FileInput;
  /** For whole mods, in place of the game that is open. */
  game?: Layer[];
  /** Whose change is kept where no choice has been made. */
  prefer?: Settlement["prefer"];
}

const NOTHING: Setup = { inputs: [], options: [] };

/** What is being combined, and the choices made. It outlasts its dialog. */
export class Combiner {
  readonly #session: Session;
  readonly #work = new SerialQueue();
  readonly #setup = signal(NOTHING);
  readonly #outcome = signal<Outcome | undefined>(undefined);
  readonly #delivered = signal<Merged | undefined>(undefined);
  readonly #pending = signal(0);
  /** The side chosen in each conflict so far, by what the conflict is about. */
  readonly #chosen = signal(new Map<string, number>());
  readonly #ids = new WeakMap<Input, number>();
  #lastId = 0;
  /** What the outcome was made from. */
  #tried = { game: "", choices: "" };
  #turn = 0;
  #isBuilding = false;

  /** A conflict is the same one for as long as the same mods have the same sides in it. */
  readonly #subjects = computed(() => {
    const { conflicts = [], parties = [] } = this.merged ?? {};
    const ids = parties.map(({ input, option }) => [this.#ids.get(input) ?? "game", option]);
    const original = this.original && this.#ids.get(this.original);
    const seen = new Map<string, number>();
    return conflicts.map(({ file, path, reason, sides }) => {
      const who = sides.map(({ mods }) => mods.map((mod) => ids[mod]));
      const subject = JSON.stringify([original, file, path, reason, who]);
      seen.set(subject, (seen.get(subject) ?? 0) + 1);
      return subject + seen.get(subject);
    });
  });
  /** Those that were made one by one. */
  readonly #own = computed(() =>
    this.#subjects.value.map((subject) => this.#chosen.value.get(subject) ?? null),
  );
  readonly #choices = computed(() => {
    const { prefer } = this.setup;
    const extreme = prefer === "first" ? Math.min : Math.max;
    return (this.merged?.conflicts ?? []).map(({ sides }, index) => {
      const mods = sides.map((side) => extreme(...side.mods));
      const preferred = prefer ? mods.indexOf(extreme(...mods)) : null;
      return this.#own.value[index] ?? preferred;
    });
  });

  constructor(session: Session) {
    this.#session = session;
  }

  get setup(): Setup {
    return this.#setup.value;
  }

  /** Folders and zips are combined over the whole game, and so are patches alone if there is one. */
  get isWhole(): boolean {
    const { inputs } = this.setup;
    const arePatches = inputs.length > 0 && inputs.every(({ kind }) => kind === "patch");
    return !inputs.every(isFile) || (arePatches && this.game.length > 0);
  }

  get game(): Layer[] {
    return this.setup.game ?? this.#session.folderProject?.folder?.game ?? [];
  }

  /**
   * No byte tells the game's file from a mod, and a mod that is taken for it loses its changes.
   * Patches alone undo nothing, so only beside them can a binary be taken unasked.
   */
  get original(): FileInput | undefined {
    const { inputs, marked } = this.setup;
    if (this.isWhole) return undefined;
    if (marked && inputs.includes(marked)) return marked;
    const [only, ...more] = inputs.filter(({ kind }) => kind !== "patch");
    return only?.kind === "binary" && more.length === 0 && inputs.length > 1 ? only : undefined;
  }

  get mods(): Input[] {
    const { original } = this;
    return this.setup.inputs.filter((input) => input !== original);
  }

  /** Whether the result would just be the one mod, as when two mods are given and no original. */
  get hasLoneMod(): boolean {
    const [only, ...more] = this.mods;
    return only?.kind === "binary" && more.length === 0;
  }

  /** Nothing until there is a mod and what it is a mod of. */
  get outcome(): Outcome | undefined {
    return this.#outcome.value;
  }

  get merged(): Merged | undefined {
    return this.outcome?.ok ? this.outcome.value : undefined;
  }

  get choices(): (number | null)[] {
    return this.#choices.value;
  }

  get busy(): boolean {
    return this.#pending.value > 0;
  }

  get isReady(): boolean {
    const isBuilt = !!(this.merged?.zip ?? this.merged?.bytes);
    return isBuilt && !this.busy && !this.hasLoneMod && !this.choices.includes(null);
  }

  get isDelivered(): boolean {
    return this.isReady && this.#delivered.value === this.merged;
  }

  /** A mod's name, or its number if another has that name too, as mods of one database do. */
  nameOf(input: Input, option?: string): string {
    const { name } = input.source;
    const alike = this.setup.inputs.filter(({ source }) => source.name === name);
    const own =
      input === this.setup.onto
        ? `The newer game`
        : alike.length > 1
          ? `Mod ${this.mods.indexOf(input) + 1}`
          : name;
    return option ? `${own} (${option})` : own;
  }

  faultOf(input: Input): Failure | undefined {
    return this.outcome?.faults?.get(input);
  }

  nameOfParty(index: number): string {
    const party = this.merged?.parties[index];
    return party ? this.nameOf(party.input, party.option) : "";
  }

  markDelivered(): void {
    this.#delivered.value = this.merged;
  }

  change(change: Partial<Setup>): void {
    for (const input of change.inputs ?? [])
      if (!this.#ids.has(input)) this.#ids.set(input, ++this.#lastId);
    this.pause();
    this.#setup.value = { ...this.setup, ...change };
    this.#outcome.value = undefined;
    this.resume();
  }

  /** It overrules the choices that were made one by one. */
  prefer(prefer: Setup["prefer"]): void {
    if (prefer) this.#chosen.value = new Map();
    this.change({ prefer });
  }

  clear(): void {
    this.#chosen.value = new Map();
    this.#setup.value = { ...NOTHING, game: this.setup.game };
    this.change({});
  }

  /** Each pair is a conflict's index and its side's. */
  choose(sides: [number, number][]): void {
    const chosen = new Map(this.#chosen.value);
    for (const [conflict, side] of sides) chosen.set(this.#subjects.value[conflict] ?? "", side);
    this.#chosen.value = chosen;
    this.resume();
  }

  /** Brings the outcome up to date. */
  resume(): void {
    const turn = this.#turn;
    const game = this.isWhole ? this.game.map(({ path }) => path).join() : "";
    if (game !== this.#tried.game) this.#outcome.value = undefined;
    this.#pending.value += 1;
    const catchUp = async (): Promise<void> => {
      // Settling conflicts may bring others to light, which shift those after them.
      while (turn === this.#turn && this.#isBehind()) {
        const choices = this.#own.value;
        const outcome = await this.#merge(choices);
        if (outcome === "stopped") continue;
        if (turn !== this.#turn || !outcome) return;
        this.#tried = { game, choices: keyOf(choices) };
        this.#outcome.value = outcome;
      }
    };
    void this.#work.run(catchUp).finally(() => {
      this.#pending.value -= 1;
    });
  }

  /** Ends the work under way. */
  pause(): void {
    this.#turn += 1;
    if (this.#isBuilding) this.#session.jobs.stop();
  }

  // The core has nothing new to say until the last conflict is settled.
  #isBehind(): boolean {
    const { outcome, choices } = this;
    if (!outcome?.ok) return !outcome;
    return (
      choices.length > 0 &&
      !choices.includes(null) &&
      keyOf(this.#own.value) !== this.#tried.choices
    );
  }

  async #merge(choices: (number | null)[]): Promise<Outcome | "stopped" | undefined> {
    const { original, mods, game, setup } = this;
    const settlement = { choices, prefer: setup.prefer };
    if (original && mods.length > 0)
      return mergeFiles(
        this.#session,
        original,
        mods.filter(isFile),
        (mod) => this.nameOf(mod),
        settlement,
      );
    if (!this.isWhole || game.length === 0) return undefined;
    this.#isBuilding = true;
    try {
      return await mergeMods(this.#session, game, mods, setup, settlement);
    } catch (error) {
      if (error instanceof Stopped) return "stopped";
      throw error;
    } finally {
      this.#isBuilding = false;
    }
  }
}

function keyOf(choices: (number | null)[]): string {
  return choices.map((side, conflict) => (side === null ? "" : `${conflict}:${side} `)).join("");
}
