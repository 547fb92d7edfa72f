import type { ActorRow } from "../../../wasm/src/param-editor-types.ts";
import type { Module } from "../core/types.ts";
import type { Session } from "../model/session.ts";
import type { GameFiles } from "../packs/seam.ts";

export const COLUMNS = { ELink: "elink", SLink: "slink" } as const;

/** The game's ActorInfo table, which says for every actor which users it has. */
export class ActorTable {
  readonly path: string;
  readonly files: GameFiles;
  readonly #byActor: Map<string, ActorRow>;
  readonly #byUser: Record<Module, Map<string, ActorRow[]>>;

  constructor(path: string, files: GameFiles, rows: ActorRow[]) {
    this.path = path;
    this.files = files;
    this.#byActor = new Map(rows.map((row) => [row.actor, row]));
    this.#byUser = {
      ELink: Map.groupBy(rows, (row) => row.elink),
      SLink: Map.groupBy(rows, (row) => row.slink),
    };
  }

  get userNames(): string[] {
    return [...new Set([...this.#byUser.ELink.keys(), ...this.#byUser.SLink.keys()])].sort();
  }

  rowOf(actor: string): ActorRow | undefined {
    return this.#byActor.get(actor);
  }

  actorsOf(module: Module, user: string): string[] {
    return (this.#byUser[module].get(user) ?? []).map((row) => row.actor).sort();
  }
}

/** The table of each session that has one open, alone or in a folder. */
export const actorTables = new WeakMap<Session, ActorTable>();
