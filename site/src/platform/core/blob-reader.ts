// Each read is a trip to the browser's own process, which takes as long as copying 100 kB. So small
// files are read together, and a zip of small files at once.

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

const LARGEST_JOINED = 2 ** 17;
const JOINED_AT_ONCE = 100;
const MOST_KEPT = 2 ** 25;

function readNow(blob: Blob): Uint8Array {
  return new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));
}

/** For a worker. It keeps what it has read lately. */
export class BlobReader {
  readonly #places = new WeakMap<Blob, { joined: Blob; start: number }>();
  /** Oldest first. Nothing for what could not be read as a whole. */
  readonly #kept = new Map<Blob, Uint8Array | undefined>();
  #keptSize = 0;

  /** Whoever reads one of these is likely to read those beside it. */
  expect(blobs: Blob[]): void {
    const small = blobs.filter(({ size }) => size <= LARGEST_JOINED);
    for (let first = 0; first < small.length; first += JOINED_AT_ONCE) {
      const some = small.slice(first, first + JOINED_AT_ONCE);
      const joined = new Blob(some);
      let start = 0;
      for (const blob of some) {
        this.#places.set(blob, { joined, start });
        start += blob.size;
      }
    }
  }

  /** Throws if its file has been changed or moved. */
  read(blob: Blob, offset = 0, most = blob.size): Uint8Array {
    const end = Math.min(blob.size, offset + most);
    const { joined = blob, start = 0 } = this.#places.get(blob) ?? {};
    const isWorthKeeping = end - offset < joined.size && joined.size <= MOST_KEPT / 2;
    const whole = isWorthKeeping ? this.#keep(joined) : undefined;
    return whole?.slice(start + offset, start + end) ?? readNow(blob.slice(offset, end));
  }

  /** A file may be changed on the disk between two requests. */
  forget(): void {
    this.#kept.clear();
    this.#keptSize = 0;
  }

  #keep(blob: Blob): Uint8Array | undefined {
    if (this.#kept.has(blob)) return this.#kept.get(blob);
    this.#keptSize += blob.size;
    for (const old of this.#kept.keys()) {
      if (this.#keptSize <= MOST_KEPT) break;
      this.#kept.delete(old);
      this.#keptSize -= old.size;
    }
    this.#kept.set(blob, undefined);
    try {
      this.#kept.set(blob, readNow(blob));
    } catch {
      // Reading each by itself then shows which one is at fault.
    }
    return this.#kept.get(blob);
  }
}
