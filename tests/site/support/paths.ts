import { join } from "node:path";

const ROOT = join(import.meta.dirname, "../../..");

export const SITE = join(ROOT, "build/site");
export const XLINK = join(ROOT, "build/bin/xlink");
export const EXAMPLES = join(ROOT, "site/examples");
export const RELEASED = join(ROOT, "tests/released");
export const CORPUS = join(ROOT, "../shared/corpus");
