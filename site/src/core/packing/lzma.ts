// Decodes the .lzma format, which no browser does. It reads only what our own build has written,
// with no position bits, so it checks nothing.

export const LITERAL_CONTEXT_BITS = 4;

const HEADER_SIZE = 13;
const STATES = 12;
const FIRST_STATE_AFTER_MATCH = 7;
const SHORTEST_MATCH = 2;
const FIRST_UNMODELLED_SLOT = 14;
const ALIGN_BITS = 4;

// Where each group of chances starts.
const IS_MATCH = 0;
const IS_REPEAT = IS_MATCH + STATES;
const IS_OLDER = IS_REPEAT + STATES; // three choices for each state
const IS_LONG = IS_OLDER + 3 * STATES;
const SLOT = IS_LONG + STATES;
const NEAR = SLOT + 4 * 64;
const ALIGN = NEAR + 128;
const MATCH_LENGTH = ALIGN + 16;
const REPEAT_LENGTH = MATCH_LENGTH + 288;
const LITERAL = REPEAT_LENGTH + 288;
const LITERAL_SIZE = 0x300;

class RangeDecoder {
  readonly #input: Uint8Array;
  readonly #chances = new Uint16Array(LITERAL + (LITERAL_SIZE << LITERAL_CONTEXT_BITS)).fill(1024);
  // The range and the code. Fields would hold numbers of 32 bits as slow floats.
  readonly #interval = new Uint32Array([0xffffffff, 0]);
  #at = HEADER_SIZE + 5;

  constructor(input: Uint8Array) {
    this.#input = input;
    this.#interval[1] = new DataView(input.buffer, input.byteOffset).getUint32(HEADER_SIZE + 1);
  }

  /** `bound` divides the range between 0 and 1. */
  #choose(bound: number, above: number): number {
    const interval = this.#interval;
    const code = interval[1] as number;
    const bit = code < bound ? 0 : 1;
    const range = bit ? above : bound;
    const rest = bit ? code - bound : code;
    const isNarrow = range >>> 24 === 0;
    interval[0] = isNarrow ? range << 8 : range;
    interval[1] = isNarrow ? (rest << 8) | (this.#input[this.#at++] as number) : rest;
    return bit;
  }

  bit(index: number): number {
    const chance = this.#chances[index] as number;
    const range = this.#interval[0] as number;
    const bound = Math.imul(range >>> 11, chance) >>> 0;
    const bit = this.#choose(bound, range - bound);
    this.#chances[index] = bit ? chance - (chance >> 5) : chance + ((2048 - chance) >> 5);
    return bit;
  }

  evenBits(count: number): number {
    let value = 0;
    for (let i = 0; i < count; i++) {
      const half = (this.#interval[0] as number) >>> 1;
      value = (value << 1) | this.#choose(half, half);
    }
    return value;
  }

  tree(start: number, count: number, node = 1): number {
    const end = 1 << count;
    while (node < end) node = (node << 1) | this.bit(start + node);
    return node - end;
  }

  reversedTree(start: number, count: number): number {
    const bits = this.tree(start, count);
    let value = 0;
    for (let i = 0; i < count; i++) value = (value << 1) | ((bits >> i) & 1);
    return value;
  }
}

/** Just after a match, the byte that would have come next guides the bits until one differs. */
function readGuidedLiteral(input: RangeDecoder, start: number, expected: number): number {
  let node = 1;
  for (let shift = 7; shift >= 0; shift--) {
    const guide = (expected >> shift) & 1;
    node = (node << 1) | input.bit(start + ((1 + guide) << 8) + node);
    if ((node & 1) !== guide) break;
  }
  return input.tree(start, 8, node);
}

function readLength(input: RangeDecoder, start: number): number {
  if (!input.bit(start)) return input.tree(start + 8, 3);
  return input.bit(start + 1) ? 16 + input.tree(start + 32, 8) : 8 + input.tree(start + 16, 3);
}

function readDistance(input: RangeDecoder, length: number): number {
  const slot = input.tree(SLOT + 64 * Math.min(length, 3), 6);
  if (slot < 4) return slot + 1;
  const count = (slot >> 1) - 1;
  const least = (2 | (slot & 1)) << count;
  if (slot < FIRST_UNMODELLED_SLOT)
    return least + input.reversedTree(NEAR + least - slot, count) + 1;
  const high = input.evenBits(count - ALIGN_BITS) << ALIGN_BITS;
  return least + high + input.reversedTree(ALIGN, ALIGN_BITS) + 1;
}

export function decodeLzma(packed: Uint8Array, size: number): Uint8Array {
  const input = new RangeDecoder(packed);
  const output = new Uint8Array(size);
  const distances = new Int32Array(4).fill(1);
  const makeLatest = (distance: number, replaced: number): void => {
    for (let i = replaced; i > 0; i--) distances[i] = distances[i - 1] as number;
    distances[0] = distance;
  };
  let state = 0;
  for (let at = 0; at < size; ) {
    const afterMatch = state >= FIRST_STATE_AFTER_MATCH;
    if (!input.bit(IS_MATCH + state)) {
      const context = at > 0 ? (output[at - 1] as number) >> (8 - LITERAL_CONTEXT_BITS) : 0;
      const start = LITERAL + LITERAL_SIZE * context;
      output[at] = afterMatch
        ? readGuidedLiteral(input, start, output[at - (distances[0] as number)] as number)
        : input.tree(start, 8);
      at++;
      state = Math.max(state - (state < 10 ? 3 : 6), 0);
      continue;
    }
    let length = 1;
    if (input.bit(IS_REPEAT + state)) {
      let age = 0;
      while (age < 3 && input.bit(IS_OLDER + 3 * state + age)) age++;
      makeLatest(distances[age] as number, age);
      const isLong = age > 0 || input.bit(IS_LONG + state);
      if (isLong) length = SHORTEST_MATCH + readLength(input, REPEAT_LENGTH);
      state = afterMatch ? 11 : isLong ? 8 : 9;
    } else {
      length = SHORTEST_MATCH + readLength(input, MATCH_LENGTH);
      makeLatest(readDistance(input, length - SHORTEST_MATCH), 3);
      state = afterMatch ? 10 : 7;
    }
    const distance = distances[0] as number;
    for (const end = at + length; at < end; at++) output[at] = output[at - distance] as number;
  }
  return output;
}
