import type { ParamResult } from "../../../wasm/src/index.ts";
import type { ParamInspection, ParamText } from "../../../wasm/src/param-editor-types.ts";
import type { Call } from "../core/protocol.ts";
import type { Result } from "../core/types.ts";
import { SerialQueue } from "../model/serial-queue.ts";
import type { DocumentContext, FeatureHost, PackContext, Place } from "../packs/seam.ts";
import { askSupplying, isParamPath } from "./supplying.ts";

export function isParamFile(document: DocumentContext | undefined): document is DocumentContext {
  return document !== undefined && isParamPath(document.path);
}

export function paramText(document: DocumentContext, text = document.text()): ParamText {
  return textAt(document, text);
}

export function textAt({ pack, path }: Place, text: string): ParamText {
  return { path: pack ? `${pack.path}//${path}` : path, text };
}

interface Inspected {
  text: string;
  epoch: number;
  result: Promise<Result<ParamInspection>>;
}

/** Asks the core about parameter files, and fetches the other files that it turns out to need. */
export class Resolver {
  readonly host: FeatureHost;
  readonly #queue = new SerialQueue();
  readonly #inspected = new WeakMap<DocumentContext, Inspected>();
  #epoch = 0;
  #supplied: { epoch: number; pack: PackContext | undefined } | undefined;

  constructor(host: FeatureHost) {
    this.host = host;
    const outdate = (): void => {
      this.#epoch += 1;
    };
    host.files.changed.listen(outdate);
    host.session.library.schemaChanged.listen(outdate);
  }

  /** Rises whenever an answer may have changed though the text has not. */
  get epoch(): number {
    return this.#epoch;
  }

  /** `pack` is the copy to use where the game and a mod both have one of its path. */
  ask<T>(
    pack: PackContext | undefined,
    question: (call: Call) => Promise<ParamResult<T>>,
  ): Promise<Result<T>> {
    const { files, session } = this.host;
    const { call } = session.core;
    return this.#queue.run(async () => {
      if (this.#supplied?.epoch !== this.#epoch || this.#supplied.pack !== pack) {
        this.#supplied = { epoch: this.#epoch, pack };
        await call("params.forget");
      }
      const read = (path: string) => (path === pack?.path ? pack.read() : files.readFile(path));
      return askSupplying(call, read, question);
    });
  }

  /** The checks and the panel both ask, so the last answer is kept. */
  inspect(document: DocumentContext, text = document.text()): Promise<Result<ParamInspection>> {
    const last = this.#inspected.get(document);
    if (last?.text === text && last.epoch === this.#epoch) return last.result;
    const file = paramText(document, text);
    const result = this.ask(document.pack, (call) => call("params.inspect", file));
    this.#inspected.set(document, { text, epoch: this.#epoch, result });
    return result;
  }
}
