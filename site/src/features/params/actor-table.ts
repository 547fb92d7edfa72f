import { effect, signal } from "@preact/signals";
import { SerialQueue } from "../../base/serial-queue.ts";
import { count, sentence } from "../../base/wording.ts";
import { findGameFile, findLandmark } from "../../model/game-files.ts";
import type { Session } from "../../model/session.ts";
import type { ActorRow, Module } from "../../platform/core/types.ts";
import { toast } from "../../ui/notices.tsx";

export const COLUMNS = { ELink: "elink", SLink: "slink" } as const;

/** The game's ActorInfo table, which says for every actor which users it has. */
export class ActorTable {
  readonly path: string;
  readonly #byActor: Map<string, ActorRow>;
  readonly #byUser: Record<Module, Map<string, ActorRow[]>>;

  constructor(path: string, rows: ActorRow[]) {
    this.path = path;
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

/** That of the open folder, or one that is open alone. */
export const actorTable = signal<ActorTable | undefined>(undefined);

const PAUSE_MS = 300;
const readings = new SerialQueue();
let read: Uint8Array | undefined;
let names = "";

/** A folder's table is not read until a database or an actor is in view. */
export function watchActorTable(session: Session, isActorInView: () => boolean): void {
  effect(() => {
    if (!session.database && !isActorInView()) return;
    void session.params.epoch;
    const timer = setTimeout(() => void readActorTable(session), read ? PAUSE_MS : 0);
    return () => clearTimeout(timer);
  });
}

export function readActorTable(session: Session): Promise<void> {
  return readings.run(async () => {
    const path = findLandmark(session, "actors");
    const bytes =
      path === undefined ? undefined : await (await findGameFile(session, path))?.draft();
    if (bytes !== read) {
      read = bytes;
      const rows =
        path && bytes
          ? await session.core.call("params.actorRows", { name: path, bytes })
          : undefined;
      actorTable.value = path && rows?.ok ? new ActorTable(path, rows.value) : undefined;
      if (rows?.ok === false)
        toast(`Cannot read ${path}. ${sentence(rows.error.message)}`, { tone: "warning" });
      if (actorTable.value) await nameUsers(session, actorTable.value);
    }
  });
}

async function nameUsers(session: Session, table: ActorTable): Promise<void> {
  const list = table.userNames.join("\n");
  if (list === names) return;
  names = list;
  await session.library.addNames({ name: table.path, bytes: new TextEncoder().encode(list) });
  let named = 0;
  for (const file of session.databases) named += await file.applyNames();
  if (named > 0) toast(`ActorInfo named ${count(named, "user")}.`);
}
