import type { Call } from "../../platform/core/protocol.ts";
import type { ParamResult, Result } from "../../platform/core/types.ts";

/** Asks until the core has all the files that it needs, which `read` gives if they exist. */
export async function askSupplying<T>(
  call: Call,
  read: (path: string) => Promise<Uint8Array | undefined>,
  question: (call: Call) => Promise<ParamResult<T>>,
): Promise<Result<T>> {
  for (;;) {
    const result = await question(call);
    if (result.ok) return result;
    if (result.error.kind !== "needs-files") return { ok: false, error: result.error };
    for (const path of result.error.paths) {
      await call("params.supply", path, (await read(path)) ?? null);
    }
  }
}
