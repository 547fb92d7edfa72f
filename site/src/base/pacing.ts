const TURN_MS = 25;

/** Gives what a long loop awaits, so that the page is drawn and answers meanwhile. */
export function pacer(): () => Promise<void> {
  let start = performance.now();
  return async () => {
    if (performance.now() - start < TURN_MS) return;
    await new Promise((resolve) => setTimeout(resolve));
    start = performance.now();
  };
}
