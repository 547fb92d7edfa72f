// A tab holds the lock of each draft that it is writing, so that no other offers or discards it.
// Where locks are missing or denied, a writer notices that its draft has gone, and writes it again.

function lockName(id: string): string {
  return `linkwright-draft-${id}`;
}

/** Gives the function that releases it. */
export function holdDraft(id: string): () => void {
  let release = (): void => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  navigator.locks?.request(lockName(id), () => held).catch(() => {});
  return release;
}

/** Resolves once no tab holds it. */
export async function whenFree(id: string): Promise<void> {
  await navigator.locks?.request(lockName(id), () => {}).catch(() => {});
}

export async function heldDrafts(): Promise<(id: string) => boolean> {
  const state = await navigator.locks?.query().catch(() => undefined);
  const names = new Set(state?.held?.map((lock) => lock.name));
  return (id) => names.has(lockName(id));
}
