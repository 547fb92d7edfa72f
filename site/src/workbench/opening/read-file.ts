import { MAX_FILE_SIZE, TOO_LARGE } from "../../../../wasm/src/limits.ts";
import type { Session } from "../../model/session.ts";
import type { FileKind, NamedBytes } from "../../platform/core/types.ts";
import { passHandle } from "../../platform/files/handles.ts";
import { showFailure } from "../../ui/failure.tsx";
import { withProgress } from "../../ui/notices.tsx";

/** Gives nothing, having said why, if the file is too large or cannot be read. */
export async function readFile(file: File): Promise<NamedBytes | undefined> {
  if (file.size > MAX_FILE_SIZE) {
    await showFailure(`Cannot open ${file.name}`, { message: TOO_LARGE });
    return undefined;
  }
  try {
    const buffer = await withProgress(`Reading ${file.name}`, file.arrayBuffer());
    const bytes = new Uint8Array(buffer);
    passHandle(file, bytes);
    return { name: file.name, bytes };
  } catch {
    await showFailure(`Cannot open ${file.name}`, {
      message: "The browser could not read it. If it is a folder, use Open folder.",
    });
    return undefined;
  }
}

/** Reads files and tells their kinds, leaving out those that cannot be read. */
export async function identifyFiles(
  session: Session,
  files: File[],
): Promise<{ file: NamedBytes; kind: FileKind }[]> {
  const inputs = [];
  for (const picked of files) {
    const file = await readFile(picked);
    if (!file) continue;
    const identifying = session.core.call("identify", file.bytes);
    inputs.push({ file, kind: await withProgress(`Reading ${file.name}`, identifying) });
  }
  return inputs;
}
