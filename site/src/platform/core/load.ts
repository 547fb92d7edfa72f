import { Bridge, coreUrl } from "../../../../wasm/src/bridge.ts";
import { Workspace } from "../../../../wasm/src/workspace.ts";
import type { SuppliedFiles } from "./supplied-files.ts";

export async function compileCore(): Promise<WebAssembly.Module> {
  const response = await fetch(coreUrl());
  if (!response.ok) throw new Error(`its core could not be fetched: status ${response.status}`);
  // Compiling as it arrives needs this type, which not every host knows.
  const headers = { "Content-Type": "application/wasm" };
  const isTyped = response.headers.get("Content-Type") === headers["Content-Type"];
  try {
    // Only the host's own response lets the browser keep the compiled code.
    return await WebAssembly.compileStreaming(
      isTyped ? response : new Response(response.body, { headers }),
    );
  } catch (error) {
    if (!(error instanceof WebAssembly.CompileError)) throw error;
    throw new Error("its core arrived damaged, or this browser is too old for it");
  }
}

/** Workspaces share nothing but their compiled code. */
export async function workspaceOf(
  module: WebAssembly.Module,
  files?: SuppliedFiles,
): Promise<Workspace> {
  const instantiateWasm = (
    imports: WebAssembly.Imports,
    done: (instance: WebAssembly.Instance) => void,
  ): void => done(new WebAssembly.Instance(module, imports));
  return new Workspace(await Bridge.create({ instantiateWasm }, files));
}
