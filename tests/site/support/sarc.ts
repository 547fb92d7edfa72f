const HASH_KEY = 101;

function nameHash(name: string): number {
  return Buffer.from(name).reduce((hash, byte) => (Math.imul(hash, HASH_KEY) + byte) >>> 0, 0);
}

function padded(bytes: Buffer, alignment: number): Buffer {
  return Buffer.concat([bytes], Math.ceil(bytes.length / alignment) * alignment);
}

function words(...values: number[]): Buffer {
  return Buffer.from(Uint32Array.from(values).buffer);
}

/** A little-endian SARC archive. */
export function sarc(members: Record<string, Buffer>): Buffer {
  const sorted = Object.entries(members).sort(([a], [b]) => nameHash(a) - nameHash(b));
  let nodes = Buffer.alloc(0);
  let names = Buffer.alloc(0);
  let data = Buffer.alloc(0);
  for (const [name, bytes] of sorted) {
    const start = data.length;
    const node = words(nameHash(name), 0x01000000 + names.length / 4, start, start + bytes.length);
    nodes = Buffer.concat([nodes, node]);
    names = Buffer.concat([names, padded(Buffer.from(`${name}\0`), 4)]);
    data = Buffer.concat([data, padded(bytes, 4)]);
  }
  const tables = Buffer.concat([
    Buffer.from("SFAT"),
    words(12 + sorted.length * 0x10000, HASH_KEY),
    nodes,
    Buffer.from("SFNT"),
    words(8),
    names,
  ]);
  const dataStart = 20 + tables.length;
  const header = words(0xfeff0014, dataStart + data.length, dataStart, 0x0100);
  return Buffer.concat([Buffer.from("SARC"), header, tables, data]);
}
