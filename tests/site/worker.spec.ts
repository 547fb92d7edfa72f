import type { Worker } from "@playwright/test";
import { SWITCH } from "./support/files.ts";
import { soundText } from "./support/invented.ts";
import { expect, test } from "./support/test.ts";

const ENDINGS: Record<string, (worker: Worker) => Promise<unknown>> = {
  "is ended without a word": (worker) =>
    Promise.all([worker.waitForEvent("close"), worker.evaluate("void setTimeout(close)")]),
  "throws in the middle of a request": (worker) =>
    worker.evaluate("void (JSON.parse = () => { throw new RangeError('out of memory') })"),
};

for (const [ending, end] of Object.entries(ENDINGS)) {
  test(`a worker that ${ending} is rebuilt with every edit`, async ({ site, files }) => {
    const dictionary = files.dictionary();
    const original = files.build("Sounds.bslnk.zs", soundText(), [...SWITCH, "--dict", dictionary]);
    await site.drop([original, dictionary]);
    await site.showUser("Bell");
    await site.retype("Volume = ", "0.25");
    await expect(site.currentTab.getByLabel("edited")).toBeVisible();

    await Promise.all(site.page.workers().map(end));
    await site.showUser("Drum");
    await expect(site.messages).toContainText("restarted");
    await site.retype("Volume = ", "0.75");

    const changed = files.changedLines(original, await site.download(), ["--dict", dictionary]);
    expect(changed.sort()).toEqual(["Volume = 0.25", "Volume = 0.75"]);
  });
}

test("a core that arrives damaged is reported, and fetched again for the next file", async ({
  site,
  files,
}) => {
  const file = files.build("Sounds.bslnk", soundText(), SWITCH);
  await site.page
    .context()
    .route("**/*.wasm", (route) => route.fulfill({ body: "<!doctype html>" }));
  await site.reload();
  await site.drop([file]);
  await expect(site.page.locator("body")).toContainText("its core arrived damaged");
  await site.page.context().unrouteAll();
  await site.page.keyboard.press("Escape");
  await site.drop([file]);
  await site.showUser("Bell");
});

test("the core runs from a host that does not know its type", async ({ site, files }) => {
  await site.page.context().route("**/*.wasm", async (route) => {
    await route.fulfill({ response: await route.fetch(), contentType: "text/plain" });
  });
  await site.reload();
  await site.open(files.build("Sounds.bslnk", soundText(), SWITCH));
  await site.showUser("Bell");
});
