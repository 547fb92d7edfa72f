import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { expectAccessible } from "./support/axe.ts";
import { sameBytes } from "./support/files.ts";
import { patchText, soundText } from "./support/invented.ts";
import { codeOf } from "./support/links.ts";
import { buildByml, yamlOf } from "./support/packs.ts";
import { SITE, XLINK } from "./support/paths.ts";
import { type Server, serveSite } from "./support/server.ts";
import { Site } from "./support/site.ts";
import { test as base, collectErrors, expect } from "./support/test.ts";
import { callTable, HOSTILE_STYLES, SANDBOX, serveWiki, type Wiki } from "./support/wiki.ts";

type Message = Record<string, unknown>;

const test = base.extend<{ wiki: Wiki; corsServer: Server; errors: string[] }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads dependencies from the pattern
  wiki: async ({}, use) => {
    const wiki = await serveWiki();
    await use(wiki);
    wiki.close();
  },
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads dependencies from the pattern
  corsServer: async ({}, use) => {
    const server = await serveSite({ cors: true });
    await use(server);
    server.close();
  },
  errors: [
    async ({ context }, use) => {
      const errors = await collectErrors(context);
      await use(errors);
      // In another origin's frame, Chromium says so and focuses a dialog's first control instead.
      expect(errors.filter((error) => !error.startsWith("Blocked autofocusing"))).toEqual([]);
    },
    { auto: true },
  ],
});

const LISTENER = `<script>heard = []; addEventListener("message", ({ data }) => heard.push(data))</script>`;

function heard(page: Page): Promise<Message[]> {
  return page.evaluate("heard");
}

async function request(page: Page, message: Message): Promise<Message | undefined> {
  const id = Math.random();
  await page.evaluate((sent) => frames[0]?.postMessage(sent, "*"), {
    linkwright: 1,
    id,
    ...message,
  });
  const reply = async () => (await heard(page)).find((one) => one.id === id);
  await expect.poll(reply).toBeDefined();
  return reply();
}

function frameOf(source: string): string {
  return `<iframe title="Embed" width="900" height="560" sandbox="${SANDBOX}" src="${source}"></iframe>`;
}

/** As a browser does to a third party's frame when its user asks for that. */
async function denyStorage(page: Page): Promise<void> {
  await page.addInitScript(() => {
    const get = (): never => {
      throw new DOMException("denied", "SecurityError");
    };
    for (const name of ["indexedDB", "localStorage", "sessionStorage", "caches"]) {
      Object.defineProperty(window, name, { get });
    }
  });
}

test("what the Share dialog writes works on another origin", async ({
  page,
  files,
  wiki,
  corsServer,
}) => {
  const site = new Site(page, files);
  await page.goto(corsServer.url);
  await site.open(files.build("Sounds.bslnk", soundText().replaceAll("Ding", "</pre><b>&amp;")));
  await site.showUser("Bell");
  await site.more(/^Share/);
  const output = site.dialog.getByRole("textbox", { name: "What to paste" });
  const written = async (form: string, start: RegExp): Promise<string> => {
    await site.dialog.getByRole("radio", { name: form }).check();
    await expect(output).toHaveValue(start);
    return output.inputValue();
  };
  const link = await written("Link", /^http/);
  expect(await written("MediaWiki", /^\{\{/)).toBe(
    `{{Linkwright|${link.split("#link=")[1]}|Bell}}`,
  );
  const frame = await written("Frame", /^<iframe/);
  await site.dialog.getByRole("checkbox", { name: "Editable" }).check();
  await site.dialog.getByRole("combobox", { name: "Theme" }).selectOption("Dark");
  await site.dialog.getByRole("spinbutton", { name: "Height" }).fill("300");
  const script = await written("Script", /^<script/);

  const address = wiki.page(`${script}${frame}<a href="${link}">The bell</a>`);
  await page.goto(address);
  const block = page.locator("linkwright-editor");
  for (const place of [block, page.frameLocator("iframe").locator("body")]) {
    await expect(place.getByRole("textbox")).toContainText('"</pre><b>&amp;"');
    await expect(place.getByText("Sounds · version 28")).toBeVisible();
    await expect(place.getByText("No problems")).toBeVisible();
  }
  await expect(page.frameLocator("iframe").getByRole("textbox")).not.toBeEditable();
  await expect(block.getByRole("textbox")).toBeEditable();
  await expect(block.locator(".view")).toHaveCSS("background-color", "rgb(24, 27, 32)");
  await expect(block.locator(".view")).toHaveCSS("height", "300px");
  await block.evaluate((element) => {
    element.addEventListener("change", (event) => {
      document.title = `${(event as CustomEvent).detail.errors} in ${Reflect.get(element, "text")}`;
    });
    Reflect.set(element, "text", "Volume = ");
  });
  await expect(block.getByRole("textbox")).toHaveText("Volume =");
  await block.getByRole("textbox").press("End");
  await page.keyboard.type("true");
  await expect(page).toHaveTitle("1 in Volume = true");
  await page.getByRole("link", { name: "The bell" }).click();
  await expect(site.dialog.getByRole("group", { name: "What plays" })).toContainText("Ring1");
});

test("a sandboxed frame answers the page that embeds it, and no other", async ({
  page,
  server,
  wiki,
}) => {
  await denyStorage(page);
  const stranger = `<iframe title="Stranger" src="${wiki.page(LISTENER)}"></iframe>`;
  const source = `${server.url}embed.html?mode=edit&height=auto&theme=dark#link=${codeOf({ text: callTable(1) })}`;
  await page.goto(wiki.page(LISTENER + frameOf(source) + stranger));
  const frame = page.frameLocator("iframe >> nth=0");
  await expect.poll(() => heard(page)).toContainEqual({ linkwright: 1, type: "ready" });

  const other = page.frames()[2];
  await other?.evaluate(() => {
    for (const type of ["load", "getText"])
      parent.frames[0]?.postMessage({ linkwright: 1, type, text: "X" }, "*");
  });
  expect(await request(page, { type: "getText" })).toMatchObject({ text: callTable(1) });
  expect(await other?.evaluate("heard")).toEqual([]);

  const heights = async () =>
    (await heard(page)).flatMap(({ height }) => (height ? [Number(height)] : []));
  const text = Array.from({ length: 50 }, (_, index) => `Key${index}: 1`).join("\n");
  expect(await request(page, { type: "load", language: "yaml", text })).toMatchObject({
    type: "loaded",
  });
  await expect.poll(async () => Math.max(...(await heights()))).toBeGreaterThan(900);
  await request(page, { type: "load", link: codeOf({ text: "Volume = 0.5" }) });
  await expect(frame.getByRole("textbox")).toHaveText("Volume = 0.5");
  await frame.getByRole("textbox").press("ControlOrMeta+a");
  await page.keyboard.type("Volume = ");
  await expect
    .poll(() => heard(page))
    .toContainEqual({ linkwright: 1, type: "changed", errors: 1 });
  await expect.poll(() => request(page, { type: "getText" })).toMatchObject({ text: "Volume = " });

  for (const wrong of [{ type: "load", link: "1.AAAA" }, { type: "getFile" }, { linkwright: 2 }]) {
    expect(await request(page, wrong)).toMatchObject({ type: "error" });
  }
  await page.goto(wiki.page(frameOf(`${server.url}embed.html#link=7.AAAA.4`)));
  await expect(frame.getByRole("alert")).toContainText("from a later Linkwright");
});

test("a frame that converts takes a number's type from a parent that it was given", async ({
  page,
  server,
  wiki,
  files,
}) => {
  const site = new Site(page, files);
  const frame = page.frameLocator("iframe");
  const choose = frame.getByRole("button", { name: "Choose files…", exact: true });
  const parent = buildByml(files, "Base.demo__Lamp.bgyml", "Range: 5.0");
  const yaml = "$parent: Work/Lamp/Base.demo__Lamp.gyml\nRange: 60\n";

  await page.goto(wiki.page(frameOf(`${server.url}embed.html?mode=convert`)));
  await site.download(() => site.pick([parent], choose));
  await site.pick([files.write("Desk.demo__Lamp.bgyml.yml", yaml)], choose);
  await frame.getByRole("combobox", { name: "Version" }).selectOption("7");
  await frame.getByRole("combobox", { name: "Byte order" }).selectOption("little");
  const built = await site.download(() =>
    frame.getByRole("button", { name: "Open", exact: true }).click(),
  );
  expect(yamlOf(files, built)).toContain("Range: 60.0}");
});

test("a frame converts and patches a visitor's files, and tells the page nothing of them", async ({
  page,
  server,
  wiki,
  files,
}) => {
  await denyStorage(page);
  const site = new Site(page, files);
  const frame = page.frameLocator("iframe");
  const press = (name: string) => frame.getByRole("button", { name, exact: true });
  const secret = soundText(["Secret"]);
  const original = files.build("Secret.sbslnk", secret);

  await page.goto(wiki.page(LISTENER + frameOf(`${server.url}embed.html?mode=convert`)));
  const text = await site.download(() => site.pick([original], press("Choose files…")));
  expect(readFileSync(text, "utf8")).toBe(files.textOf(original));
  await site.pick([text], press("Choose files…"));
  await frame.getByRole("combobox", { name: "Game" }).selectOption("UKing");
  await frame.getByRole("combobox", { name: "Platform" }).selectOption("Cafe");
  const built = await site.download(() => press("Open").click());
  expect(files.textOf(built)).toBe(files.textOf(original));
  const byml = files.freshPath("Secret.bgyml");
  execFileSync(XLINK, ["-i", files.write("Secret.yml", "Volume: 0.5\n"), "-o", byml]);
  const yaml = await site.download(() => site.pick([byml], press("Choose files…")));
  expect(readFileSync(yaml, "utf8")).toContain("Volume: 0.5");
  await site.pick([yaml], press("Choose files…"));
  const again = await site.download(() =>
    frame.getByRole("button", { name: /^Use Secret/ }).click(),
  );
  expect(sameBytes(again, byml)).toBe(true);
  expect(await request(page, { type: "getText" })).toMatchObject({ type: "error" });
  expect(JSON.stringify(await heard(page))).not.toContain("Secret");
  await expectAccessible(page);

  const patch = patchText("  EditAll */* { Volume = 1.0 }");
  await page.goto(
    wiki.page(
      LISTENER + frameOf(`${server.url}embed.html?mode=edit#link=${codeOf({ text: patch })}`),
    ),
  );
  await press("Apply to my file").click();
  await site.pick([original], press("Choose the database…"));
  const patched = await site.download(() => press("Apply").click());
  expect(files.changedLines(original, patched)).toEqual(["Volume = 1.0"]);
  await frame.getByRole("textbox").evaluate((editor, content) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([content], "Secret.txt"));
    editor.dispatchEvent(
      new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true, composed: true }),
    );
    return dataTransfer.files[0]?.text();
  }, secret);
  expect(await request(page, { type: "getText" })).toMatchObject({ text: patch });
  expect(JSON.stringify(await heard(page))).not.toContain("Secret");
});

test("twenty blocks wait until they are in view, and share one worker", async ({
  page,
  files,
  wiki,
  corsServer,
}) => {
  expect(gzipSync(readFileSync(`${SITE}/embed.js`)).length).toBeLessThan(5000);
  const blocks = Array.from(
    { length: 20 },
    (_, index) => `<pre class="language-xlink">${callTable(index)}</pre>`,
  );
  const fetched: string[] = [];
  page.on("request", (sent) => sent.url().startsWith(corsServer.url) && fetched.push(sent.url()));
  await page.goto(
    wiki.page(`${HOSTILE_STYLES}<script src="${corsServer.url}embed.js"></script>
      <p style="height: 3000px">A long introduction</p>${blocks.join("")}`),
    { waitUntil: "networkidle" },
  );
  expect(fetched).toEqual([`${corsServer.url}embed.js`]);

  const editors = page.locator("linkwright-editor");
  for (let index = 0; index < blocks.length; index += 1) {
    await editors.nth(index).evaluate((editor) => editor.scrollIntoView());
    await expect(editors.nth(index)).toContainText("No problems");
    await expect(page.locator("pre").nth(index)).toBeHidden();
  }
  await expect.poll(() => page.workers().length).toBe(1);
  await expect(page.locator("link[rel=stylesheet]")).toHaveCount(0);

  const last = editors.last();
  await expect(last).toContainText("types inferred");
  await expect(last.locator(".cm-line").first()).toHaveCSS("text-transform", "none");
  await expect(last.locator(".view")).toHaveCSS("color", "rgb(29, 36, 44)");
  await new Site(page, files).endWorker();
  await last.getByRole("button", { name: "What plays" }).click();
  await expect(last.getByRole("group", { name: "What plays" })).toContainText("High19");

  await page.evaluate(() => document.body.setAttribute("style", "color: white; background: black"));
  await expect(last.locator(".view")).toHaveCSS("color", "rgb(223, 228, 234)");
});

test("without CORS, or where blob workers are forbidden, a block is its text and a link", async ({
  page,
  server,
  corsServer,
  wiki,
  errors,
}) => {
  const body = ({ url }: Server): string =>
    `<script src="${url}embed.js" defer></script><pre><code class="language-xlink">${callTable(1)}</code></pre>
    <linkwright-editor><pre>${callTable(2)}</pre></linkwright-editor>
    <linkwright-editor module="Sounds"><pre>Volume = 1</pre></linkwright-editor>`;
  const noBlobs = { "content-security-policy": "worker-src 'self'" };
  for (const address of [wiki.page(body(server)), wiki.page(body(corsServer), noBlobs)]) {
    await page.goto(address);
    const links = page.getByRole("link", { name: "Open in Linkwright" });
    await expect(links).toHaveCount(2);
    for (const asset of ["High1", "High2"]) await expect(page.getByText(asset)).toBeVisible();
    await expect(page.getByText("“module” must be ELink or SLink")).toBeVisible();
    await links.last().click();
    await expect(page.getByRole("group", { name: "What plays" })).toContainText("High2");
  }
  const expected = /CORS|ERR_FAILED|worker-src|Content Security Policy/;
  expect(errors.splice(0).filter((error) => !expected.test(error))).toEqual([]);
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`the demo page works, and axe finds nothing in it, ${colorScheme}`, async ({
    page,
    server,
  }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: colorScheme === "light" ? 1280 : 380, height: 3000 });
    await page.goto(`${server.url}demo.html`);
    await expect(page.frameLocator("iframe >> nth=0").getByText("25%")).toBeVisible();
    await expect(
      page.locator("linkwright-editor").getByRole("status").filter({ hasText: /./ }),
    ).toHaveText(["No problems", "1 error", "No problems"]);
    await expectAccessible(page);
  });
}
