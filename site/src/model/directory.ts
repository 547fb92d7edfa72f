import type { Entry } from "./entry.ts";

const ORDER = new Intl.Collator("en", { numeric: true });

/** A level of the tree, in a folder on disk or among the names of a pack's members. */
export interface Directory {
  readonly name: string;
  /** From the top of its folder or pack, with a slash at the end unless it is the top. */
  readonly path: string;
  /** Nothing until `load` has finished. */
  readonly listing: Listing | undefined;
  load(): Promise<Listing>;
}

export interface Listing {
  directories: Directory[];
  entries: Entry[];
}

/** `Bow.pack` comes before `Bow_Broken.pack`, and `9` before `10`. */
export function inOrder<T extends Entry | Directory>(items: Iterable<T>): T[] {
  return [...items]
    .map((item) => ({ item, key: ("peek" in item ? item.peek() : item).name.replaceAll(".", " ") }))
    .sort((a, b) => ORDER.compare(a.key, b.key))
    .map(({ item }) => item);
}

/** Deeper names stay whole, as one row, so that walking the tree needs little stack. */
const DEEPEST = 32;

/** The directories that members' names imply. An archive stores none. */
export function directoryOf(entries: Entry[], name = "", path = "", depth = 0): Directory {
  const groups = Map.groupBy(entries, (entry) => {
    const end = entry.name.indexOf("/", path.length + 1);
    return end < 0 || depth === DEEPEST ? "" : entry.name.slice(path.length, end);
  });
  const here = groups.get("") ?? [];
  groups.delete("");
  const directories = [...groups].map(([step, inside]) =>
    directoryOf(inside, step, `${path}${step}/`, depth + 1),
  );
  const listing = { directories: inOrder(directories), entries: inOrder(here) };
  return { name, path, listing, load: async () => listing };
}
