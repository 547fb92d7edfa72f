export type Bytes = Uint8Array<ArrayBuffer>;

export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  // Many times quicker than `every`.
  for (let at = a === b ? a.length : 0; at < a.length; at += 1) if (a[at] !== b[at]) return false;
  return true;
}
