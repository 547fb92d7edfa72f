import { computed } from "@preact/signals";
import type { Bytes } from "../../base/bytes.ts";
import { isParamPath } from "../../base/names.ts";
import { SerialQueue } from "../../base/serial-queue.ts";
import type { Call } from "../../platform/core/protocol.ts";
import type {
  BymlTarget,
  ParamInspection,
  ParamResult,
  ParamText,
  Result,
} from "../../platform/core/types.ts";
import { invalid } from "../content.ts";
import { findGameFile } from "../game-files.ts";
import type { Pack } from "../pack.ts";
import type { Session } from "../session.ts";
import type { TextDocument, TextProblem, Whereabouts } from "../text-document.ts";
import { askSupplying } from "./supplying.ts";

const UNREADABLE =
  "The browser could not read a file that this one may inherit from, so the types of its numbers " +
  "are not known. If that file has been moved or changed, open its folder again.";

function paramTextAt({ pack, path }: Whereabouts, text: string): ParamText {
  return { path: pack ? `${pack.path}//${path}` : path, text };
}

export function paramText(document: TextDocument, text = document.text()): ParamText {
  return paramTextAt(document, text);
}

/** Asks the core about parameter files, and fetches the other files that it turns out to need. */
export class ParamResolver {
  readonly #session: Session;
  readonly #queue = new SerialQueue();
  readonly #inspected = new WeakMap<
    TextDocument,
    { text: string; epoch: unknown; result: Promise<Result<ParamInspection>> }
  >();
  readonly #epoch = computed(() => [
    this.#session.library.schemas.read(),
    ...this.#session.projects.map(({ stamp }) => stamp),
  ]);
  #supplied: { epoch: unknown; pack: Pack | undefined } | undefined;

  constructor(session: Session) {
    this.#session = session;
  }

  /** Another value whenever an answer may have changed. */
  get epoch(): unknown {
    return this.#epoch.value;
  }

  /** `pack` is the copy to use where several that are open have its path. */
  ask<T>(
    pack: Pack | undefined,
    question: (call: Call) => Promise<ParamResult<T>>,
  ): Promise<Result<T>> {
    const { call } = this.#session.core;
    const read = async (path: string): Promise<Uint8Array | undefined> =>
      (path === pack?.path ? pack.entry : await findGameFile(this.#session, path))?.draft();
    return this.#queue.run(async () => {
      if (!this.#supplied || this.#supplied.epoch !== this.epoch || this.#supplied.pack !== pack) {
        this.#supplied = { epoch: this.epoch, pack };
        await call("params.forget");
      }
      return askSupplying(call, read, question).catch((error: unknown) => {
        if (error instanceof DOMException) return invalid(UNREADABLE);
        throw error;
      });
    });
  }

  /** The checks and the panel both ask, so the last answer is kept. */
  inspect(document: TextDocument, text = document.text()): Promise<Result<ParamInspection>> {
    const last = this.#inspected.get(document);
    if (last?.text === text && last.epoch === this.epoch) return last.result;
    const result = this.ask(document.pack, (call) =>
      call("params.inspect", paramText(document, text)),
    );
    this.#inspected.set(document, { text, epoch: this.epoch, result });
    return result;
  }

  /** Takes any text. A parameter file's types are those of its parents and of the schema. */
  async check(at: Whereabouts, text: string, base: Uint8Array | undefined): Promise<TextProblem[]> {
    const found = isParamPath(at.path)
      ? await this.ask(at.pack, (call) => call("params.check", paramTextAt(at, text), base))
      : undefined;
    return found?.ok ? found.value : this.#session.core.call("packs.check", text, base);
  }

  build(at: Whereabouts, name: string, text: string, target: BymlTarget): Promise<Result<Bytes>> {
    if (!isParamPath(at.path)) return this.#session.core.call("packs.toByml", name, text, target);
    return this.ask(at.pack, (call) => call("params.toByml", name, paramTextAt(at, text), target));
  }
}
