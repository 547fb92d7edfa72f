// A packed module is its own size, the sizes of its streams, and those streams as one .lzma file.
// site/plugins/pack-core.ts writes it.
import { decodeLzma } from "./lzma.ts";
import { STREAM_COUNT, walkModule } from "./streams.ts";

export const PACKED_SUFFIX = ".packed";
export const WASM_TYPE = "application/wasm";

const HEADER_SIZE = 4 * (1 + STREAM_COUNT);

export function unpackModule(packed: ArrayBuffer): Uint8Array<ArrayBuffer> {
  const header = new Uint32Array(packed, 0, packed.byteLength < HEADER_SIZE ? 0 : HEADER_SIZE / 4);
  if (header[0] !== packed.byteLength) throw new Error("its core arrived damaged");
  const sizes = header.subarray(1);
  const next = new Int32Array(STREAM_COUNT);
  let size = 0;
  for (const [stream, length] of sizes.entries()) {
    next[stream] = size;
    size += length;
  }
  const streams = decodeLzma(new Uint8Array(packed, HEADER_SIZE), size);
  const module = new Uint8Array(size);
  walkModule(size, (at, stream) => {
    const byte = streams[(next[stream] as number)++] as number;
    module[at] = byte;
    return byte;
  });
  return module;
}
