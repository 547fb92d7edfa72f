import type { Entry } from "../../model/entry.ts";
import type { Session } from "../../model/session.ts";
import type { Result } from "../../platform/core/types.ts";
import { showFailure } from "../../ui/failure.tsx";
import { withProgress } from "../../ui/notices.tsx";
import { obtainDictionary } from "./dictionaries.ts";

const DOING = { open: "Opening", build: "Building", use: "Reading" };

/** Asks for a dictionary if one is missing. Gives nothing, having said why, after any other failure. */
export async function attempt<T>(
  session: Session,
  verb: keyof typeof DOING,
  name: string,
  request: () => Promise<Result<T>>,
): Promise<T | undefined> {
  for (;;) {
    const result = await withProgress(`${DOING[verb]} ${name}`, request());
    if (result.ok) return result.value;
    if (result.error.kind !== "needs-file") {
      await showFailure(`Cannot ${verb} ${name}`, result.error);
      return undefined;
    }
    if (!(await obtainDictionary(session, name, result.error))) return undefined;
  }
}

/** A file in a folder is read late, when it may be gone. */
export async function readEntry(entry: Entry): Promise<Uint8Array | undefined> {
  try {
    return await withProgress(`Reading ${entry.fileName}`, entry.base());
  } catch (error) {
    const message =
      error instanceof RangeError
        ? error.message
        : "The browser could not read it. If it has been moved or changed since you opened its " +
          "folder, open the folder again.";
    await showFailure(`Cannot open ${entry.fileName}`, { message });
    return undefined;
  }
}
