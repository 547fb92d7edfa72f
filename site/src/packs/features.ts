import { paramFeature } from "../params/feature.ts";
import type { Feature, FeatureHost } from "./seam.ts";

/** Each is made once, when the first BYML file, pack or folder is opened. */
export const FEATURES: ((host: FeatureHost) => Feature)[] = [paramFeature];
