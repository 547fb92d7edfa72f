/** Something that happens. State, which has a present value, is a signal instead. */
export class Emitter<T = void> {
  readonly #listeners = new Set<(value: T) => void>();

  /** Gives the function that stops the listening. */
  listen(listener: (value: T) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  emit(value: T): void {
    for (const listener of [...this.#listeners]) listener(value);
  }
}
