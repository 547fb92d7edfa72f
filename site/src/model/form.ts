/** Fields that write to a file's text, but only once the typing in them ends. */
export interface Form {
  /** Whether something has been typed that the text does not have yet. */
  readonly pending: boolean;
  /** Writes that, and gives a sentence for each value that stands refused. */
  commit(): Promise<string[]>;
  /** Takes the refused values back, or puts the focus on the first. */
  resolve(how: "drop" | "correct"): void;
}
