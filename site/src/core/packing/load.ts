import packedUrl from "linkwright:packed-core";
import { Bridge } from "../../../../wasm/src/bridge.ts";
import { Workspace } from "../../../../wasm/src/workspace.ts";
import { unpackModule, WASM_TYPE } from "./unpack.ts";

/** The service worker answers with the module that it unpacked when it was installed. */
async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(packedUrl);
  if (!response.ok) throw new Error(`its core could not be fetched: status ${response.status}`);
  if (response.headers.get("Content-Type") === WASM_TYPE) {
    return WebAssembly.compileStreaming(response);
  }
  return WebAssembly.compile(unpackModule(await response.arrayBuffer()));
}

export async function loadWorkspace(): Promise<Workspace> {
  const module = await compile();
  const instantiateWasm = (
    imports: WebAssembly.Imports,
    done: (instance: WebAssembly.Instance) => void,
  ): void => done(new WebAssembly.Instance(module, imports));
  return new Workspace(await Bridge.create({ instantiateWasm }));
}
