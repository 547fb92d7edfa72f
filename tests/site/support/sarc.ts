const HASH_KEY = 101;

function nameHash(name: string): number {
  return Buffer.from(name).reduce((hash, byte) => (Math.imul(hash, HASH_KEY) + byte) >>> 0, 0);
}

function padded(bytes: Buffer, alignment: number): Buffer {
  return Buffer.concat([bytes], Math.ceil(bytes.length / alignment) * alignment);
}

/** A SARC archive. */
export function sarc(members: Record<string, Buffer>, order: "little" | "big" = "little"): Buffer {
  const words = (...values: number[]): Buffer => {
    const bytes = Buffer.from(Uint32Array.from(values).buffer);
    return order === "big" ? bytes.swap32() : bytes;
  };
  const halves = (...values: number[]): Buffer => {
    const bytes = Buffer.from(Uint16Array.from(values).buffer);
    return order === "big" ? bytes.swap16() : bytes;
  };
  const sorted = Object.entries(members)
    .map(([name, bytes]) => ({ hash: nameHash(name), name, bytes }))
    .sort((a, b) => a.hash - b.hash);
  const nodes: Buffer[] = [];
  const names: Buffer[] = [];
  const contents: Buffer[] = [];
  let nameAt = 0;
  let start = 0;
  for (const { hash, name, bytes } of sorted) {
    const [stored, content] = [padded(Buffer.from(`${name}\0`), 4), padded(bytes, 4)];
    nodes.push(words(hash, 0x01000000 + nameAt / 4, start, start + bytes.length));
    names.push(stored);
    contents.push(content);
    nameAt += stored.length;
    start += content.length;
  }
  const data = Buffer.concat(contents);
  const tables = Buffer.concat([
    Buffer.from("SFAT"),
    halves(12, sorted.length),
    words(HASH_KEY),
    ...nodes,
    Buffer.from("SFNT"),
    halves(8, 0),
    ...names,
  ]);
  const dataStart = 20 + tables.length;
  const header = [
    halves(0x14, 0xfeff),
    words(dataStart + data.length, dataStart),
    halves(0x0100, 0),
  ];
  return Buffer.concat([Buffer.from("SARC"), ...header, tables, data]);
}
