import type { NamedBytes } from "../core/types.ts";
import { showFailure } from "../dialogs/failure.ts";
import { withProgress } from "../ui/progress.ts";

/** Gives nothing, having said why, if the browser cannot read the file. */
export async function readFile(file: File): Promise<NamedBytes | undefined> {
  try {
    const buffer = await withProgress(`Reading ${file.name}`, file.arrayBuffer());
    return { name: file.name, bytes: new Uint8Array(buffer) };
  } catch {
    await showFailure(`Cannot open ${file.name}`, {
      message: "The browser could not read it. If it is a folder, drop the files inside instead.",
    });
    return undefined;
  }
}
