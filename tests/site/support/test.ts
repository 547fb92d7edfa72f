import { type BrowserContext, test as base, expect } from "@playwright/test";
import { Files } from "./files.ts";
import { addLag } from "./lag.ts";
import { type Server, serveSite } from "./server.ts";
import { Site } from "./site.ts";

export { expect };

/** Collects, from every page and frame, what was thrown, logged as an error or stopped by a policy. */
export async function collectErrors(context: BrowserContext): Promise<string[]> {
  const errors: string[] = [];
  context.on("weberror", (failure) => errors.push(failure.error().message));
  context.on("console", (message) => {
    if (message.type() === "error") errors.push(message.text());
  });
  await context.addInitScript(() => {
    addEventListener("securitypolicyviolation", ({ effectiveDirective, blockedURI }) => {
      console.error(`the policy's ${effectiveDirective} stopped ${blockedURI}`);
    });
  });
  return errors;
}

/** Every test also checks that no request left the site, and that there were no errors. */
export const test = base.extend<{ site: Site; files: Files }, { server: Server }>({
  context: async ({ context }, use) => {
    await addLag(context);
    await use(context);
  },

  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads dependencies from the pattern
    async ({}, use) => {
      const server = await serveSite();
      await use(server);
      server.close();
    },
    { scope: "worker" },
  ],

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads dependencies from the pattern
  files: async ({}, use, info) => {
    await use(new Files(info.outputPath()));
  },

  site: async ({ page, context, server, files }, use) => {
    const { origin } = new URL(server.url);
    const strays: string[] = [];
    const errors = await collectErrors(context);
    context.on("request", (request) => {
      const own =
        request.url().startsWith(server.url) || request.url().startsWith(`blob:${origin}/`);
      if (!own || request.method() !== "GET") strays.push(`${request.method()} ${request.url()}`);
    });

    await page.goto(server.url);
    await use(new Site(page, files));
    expect(strays).toEqual([]);
    expect(errors).toEqual([]);
  },
});
