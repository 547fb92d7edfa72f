import { ChangeSet, Text } from "@codemirror/state";
import { type Splice, splicesBetween } from "../base/splices.ts";

export function toChangeSet(splices: Splice[], length: number): ChangeSet {
  const specs = splices.map((one) => ({ ...one, insert: Text.of(one.insert.split("\n")) }));
  return ChangeSet.of(specs, length);
}

export function smallestChange(before: string, after: string): ChangeSet {
  return toChangeSet(splicesBetween(before, after), before.length);
}
