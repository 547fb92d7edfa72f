import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";
import { LITERAL_CONTEXT_BITS } from "../src/core/packing/lzma.ts";
import { STREAM_COUNT, walkModule } from "../src/core/packing/streams.ts";
import { PACKED_SUFFIX, unpackModule } from "../src/core/packing/unpack.ts";

const ID = "linkwright:packed-core";
const OWN_ADDRESS = /new URL\("core\.wasm", ?import\.meta\.url\)\.href/;

export function packModule(module: Buffer): Uint8Array<ArrayBuffer> {
  const streams = Array.from({ length: STREAM_COUNT }, (): number[] => []);
  walkModule(module.length, (at, stream) => {
    const byte = module.readUint8(at);
    streams[stream]?.push(byte);
    return byte;
  });
  const options = `--lzma1=preset=6e,lc=${LITERAL_CONTEXT_BITS},lp=0,pb=0`;
  const lzma = execFileSync("xz", ["--format=lzma", options], {
    input: Buffer.from(streams.flat()),
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  const header = Uint32Array.of(0, ...streams.map((stream) => stream.length));
  header[0] = header.byteLength + lzma.length;
  return new Uint8Array(Buffer.concat([Buffer.from(header.buffer), lzma]));
}

/** Ships the WebAssembly packed, a quarter smaller than a host's gzip would make it. */
export function packCore(): Plugin {
  return {
    name: "linkwright:pack-core",
    enforce: "pre",
    resolveId: (id) => (id === ID ? `\0${ID}` : null),
    load(id) {
      if (id !== `\0${ID}`) return null;
      const module = readFileSync(join(import.meta.dirname, "../../wasm/generated/core.wasm"));
      const source = packModule(module);
      if (!module.equals(unpackModule(source.buffer))) this.error("the core does not unpack");
      const file = this.emitFile({ type: "asset", name: `core${PACKED_SUFFIX}`, source });
      return `export default import.meta.ROLLUP_FILE_URL_${file};`;
    },
    // Vite would ship the plain file too, for the address that Emscripten's script has for it.
    transform: (code, id) => (id.endsWith("/core.mjs") ? code.replace(OWN_ADDRESS, '""') : null),
  };
}
