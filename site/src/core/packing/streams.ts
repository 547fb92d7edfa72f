// WebAssembly compresses a twentieth better with its kinds of operands kept apart. One walk serves
// both to part them and to join them, so an instruction that it misreads costs only size.

const OTHER = 0;
const CODE = 1;
const LOCALS = 2;
const LABELS = 3;
const FRAME = 4;
const HEADS = 5;
export const STREAM_COUNT = 6;

const HEADER_SIZE = 8;
const CODE_SECTION = 10;
const BR_TABLE = 0x0e;
const LOCAL_GET = 0x20;
const I32_CONST = 0x41;

/** For each opcode, how many numbers follow it and to which stream they go. */
const operandCounts = new Uint8Array(256);
const operandStreams = new Uint8Array(256).fill(CODE);
for (const opcode of [0x02, 0x03, 0x04, 0x06, 0x07, 0x08, 0x10, 0x23, 0x24, I32_CONST, 0x42]) {
  operandCounts[opcode] = 1;
}
for (const opcode of [0x09, 0x0c, 0x0d, 0x18]) {
  operandCounts[opcode] = 1;
  operandStreams[opcode] = LABELS;
}
operandCounts.fill(1, LOCAL_GET, 0x23).fill(2, 0x28, 0x3f);
operandStreams.fill(LOCALS, LOCAL_GET, 0x23);

/** Calls `move` for each byte of a module in turn, which gives that byte. */
export function walkModule(size: number, move: (at: number, stream: number) => number): void {
  let at = 0;
  const number = (stream: number, end: number): number => {
    let value = 0;
    for (let shift = 0, byte = 0x80; byte >= 0x80 && at < end; shift += 7) {
      byte = move(at++, stream);
      value |= (byte & 0x7f) << shift;
    }
    return value;
  };
  const endOfSized = (stream: number, end: number): number =>
    Math.min((number(stream, end) >>> 0) + at, end);

  const walkFunction = (end: number): void => {
    for (let left = 2 * number(HEADS, end); left > 0 && at < end; left--) number(HEADS, end);
    for (let previous = 0; at < end; ) {
      const opcode = move(at++, CODE);
      let stream = operandStreams[opcode] as number;
      let left = operandCounts[opcode] as number;
      if (opcode === I32_CONST && previous === LOCAL_GET) stream = FRAME;
      if (opcode === BR_TABLE) left = number(CODE, end) + 1;
      for (; left > 0 && at < end; left--) number(stream, end);
      previous = opcode;
    }
  };

  while (at < Math.min(HEADER_SIZE, size)) move(at++, OTHER);
  while (at < size) {
    const isCode = move(at++, OTHER) === CODE_SECTION;
    const end = endOfSized(OTHER, size);
    if (isCode) number(OTHER, end);
    while (at < end) {
      if (isCode) walkFunction(endOfSized(HEADS, end));
      else move(at++, OTHER);
    }
  }
}
