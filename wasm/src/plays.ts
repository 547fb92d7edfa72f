import type { Document } from "./document.ts";
import type { Result } from "./types.ts";

/** "maybe" hangs on a property that has no value. */
export type Verdict = "yes" | "maybe" | "no";

export interface Remark {
  text: string;
  /** It rests on inference, not on the game's code. */
  approximate: boolean;
}

export interface PlayedParam {
  name: string;
  text: string;
  overwritten: boolean;
  approximate: boolean;
  /** Of a number that is known. */
  value?: number;
  /** Of a RANDOM. */
  min?: number;
  max?: number;
  mean?: number;
}

/** A call table as an event reaches it. Its children follow it, one deeper. */
export interface Step {
  depth: number;
  key: string;
  type: string;
  line: number;
  condition: string;
  plays: Verdict;
  chance: number;
  gain?: number;
  observed: boolean;
  loops: boolean;
  remarks: Remark[];
  asset?: string;
  params?: PlayedParam[];
}

/** A key that the game can ask for, or a trigger. */
export interface Cause {
  kind: "key" | "action" | "property" | "always";
  title: string;
  line: number;
  when: string;
  fires: Verdict;
  remarks: Remark[];
  moment?: "enter" | "frames" | "leave" | "never";
  start?: number;
  end?: number;
  steps: Step[];
  assets: AssetTotal[];
}

/** An asset, by all the call tables through which one event reaches it. */
export interface AssetTotal {
  asset: string;
  ways: number;
  /** That it starts at least once. Where a property decides, this is for the best case. */
  chance: number;
  approximate: boolean;
}

/** A property or slot that the user depends on. */
export interface Dial {
  /** With its scope. */
  property: string;
  name: string;
  isSlot: boolean;
  kind: "float" | "int" | "bool" | "name";
  /** The names, or the numbers at which something changes. */
  values: string[];
}

export interface Situation {
  now: [property: string, value: string][];
  before: [property: string, value: string][];
  /** The assets that loop. */
  loops: string[];
}

export interface Plays {
  dials: Dial[];
  causes: Cause[];
  complete: boolean;
  /** About the settings that were left out. */
  refusals: string[];
  warnings: string[];
}

export function plays(document: Document, page: number, situation: Situation): Result<Plays> {
  return document.bridge.call("plays", { ...situation, at: { document: document.id, page } });
}
