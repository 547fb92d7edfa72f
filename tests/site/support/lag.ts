import type { BrowserContext } from "@playwright/test";

/** With `LINKWRIGHT_LAG=MS`, the core answers that much later, which shows up steps that do not wait. */
export async function addLag(context: BrowserContext): Promise<void> {
  const lag = Number(process.env.LINKWRIGHT_LAG ?? 0);
  if (lag === 0) return;
  await context.addInitScript((lag) => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (...args: unknown[]) {
      setTimeout(() => Reflect.apply(post, this, args), lag);
    };
  }, lag);
}
