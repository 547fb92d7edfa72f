// How the site's WebAssembly is packed for the download.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { packModule } from "../../site/plugins/pack-core.ts";
import { unpackModule } from "../../site/src/core/packing/unpack.ts";
import { projectRoot } from "../support/shared.mjs";

const core = readFileSync(join(projectRoot, "wasm/generated/core.wasm"));

test("any bytes come back, however little they are like a module", () => {
  let seed = 1;
  const below = (bound) => {
    seed = (seed * 48271) % 0x7fffffff;
    return seed % bound;
  };
  const samples = [Buffer.alloc(0), Buffer.alloc(5000), Buffer.alloc(5000, 0xff)];
  for (let i = 0; i < 20; i++) {
    const bytes = Buffer.from(core.subarray(0, below(60_000)));
    for (let left = i * i; left > 0; left--) bytes[below(bytes.length)] = below(256);
    samples.push(bytes);
  }
  for (const bytes of samples) assert.ok(bytes.equals(unpackModule(packModule(bytes).buffer)));
});

test("a download that is cut short, or is a host's error page, is refused", () => {
  const packed = packModule(core.subarray(0, 9000));
  const page = new TextEncoder().encode("<!doctype html><title>Not found</title>");
  for (const bytes of [packed.slice(0, -1), packed.slice(0, 3), new Uint8Array(), page]) {
    assert.throws(() => unpackModule(bytes.buffer), /arrived damaged/);
  }
});
