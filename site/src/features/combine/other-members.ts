// Combining packs: the one database is merged, and each other member is one value.

import type { Call } from "../../platform/core/protocol.ts";
import type { NamedBytes, PackChange, Result } from "../../platform/core/types.ts";

type Members = Map<string, Uint8Array>;

export interface Carried {
  /** The original pack, with what the mods did to its other members. */
  bytes: Uint8Array;
  members: string[];
}

/** `database` is the path of the member to leave alone. Each mod is named as it is for the user. */
export async function carryOtherMembers(
  call: Call,
  original: NamedBytes,
  mods: NamedBytes[],
  [database, ...deeper]: string[],
): Promise<Result<Carried>> {
  const packs: Members[] = [];
  for (const file of [original, ...mods]) {
    const read = await call("packs.read", file);
    if (!read.ok) return read;
    // Copied, as a view would take the whole archive along to the worker.
    packs.push(new Map(read.value.members.map(({ name, bytes }) => [name, bytes.slice()])));
  }
  const [stock = new Map() as Members, ...modded] = packs;
  const changes: PackChange[] = [];
  const members: string[] = [];
  const clashes: string[] = [];
  for (const name of new Set(packs.flatMap((pack) => [...pack.keys()]))) {
    const before = stock.get(name);
    const copies = modded.map((pack, mod) => ({
      name: mods[mod]?.name ?? "",
      bytes: pack.get(name),
    }));
    if (name === database) {
      if (!before || deeper.length === 0) continue;
      const inner = copies.flatMap(({ name, bytes }) => (bytes ? [{ name, bytes }] : []));
      const carried = await carryOtherMembers(call, { name, bytes: before }, inner, deeper);
      if (!carried.ok) return carried;
      if (carried.value.members.length === 0) continue;
      changes.push({ kind: "change", name, bytes: carried.value.bytes });
      members.push(...carried.value.members);
      continue;
    }
    const changed: typeof copies = [];
    for (const copy of copies)
      if (!(await alike(call, name, before, copy.bytes))) changed.push(copy);
    const [first, ...others] = changed;
    if (!first) continue;
    const agree = await Promise.all(
      others.map(({ bytes }) => alike(call, name, first.bytes, bytes)),
    );
    if (!agree.every(Boolean))
      clashes.push(`the member ${name} is changed by ${changed.map((one) => one.name).join(", ")}`);
    const { bytes } = first;
    changes.push(
      bytes ? { kind: before ? "change" : "add", name, bytes } : { kind: "remove", name },
    );
    members.push(name);
  }
  if (clashes.length > 0) return refusal(original.name, clashes);
  if (changes.length === 0) return { ok: true, value: { bytes: original.bytes, members } };
  const written = await call("packs.rewrite", original, changes, false);
  return written.ok ? { ok: true, value: { bytes: written.value, members } } : written;
}

/** Another tool may have compressed the same content differently. */
async function alike(
  call: Call,
  name: string,
  a: Uint8Array | undefined,
  b: Uint8Array | undefined,
): Promise<boolean> {
  if (!a || !b) return a === b;
  if (indexedDB.cmp(a, b) === 0) return true;
  const [one, other] = await Promise.all(
    [a, b].map((bytes) => call("packs.unwrap", { name, bytes })),
  );
  return !!one?.ok && !!other?.ok && indexedDB.cmp(one.value.bytes, other.value.bytes) === 0;
}

function refusal(file: string, clashes: string[]): Result<never> {
  const message =
    "several mods also change these other members of the pack, each in its own way, and only one " +
    "database is combined at a time. Add each mod’s folder or zip instead, to combine all of it";
  const problems = clashes.map((clash) => ({ file, severity: "error" as const, message: clash }));
  return { ok: false, error: { kind: "invalid", message, problems } };
}
