// Playwright drives only its own build of Firefox, so a stock one is driven by Puppeteer.
import { readFileSync } from "node:fs";
import { launch, type Page } from "puppeteer-core";
import { priceMod, pricesIn } from "./support/example-game.ts";
import { codeOf } from "./support/links.ts";
import { serveSite } from "./support/server.ts";
import { expect, test } from "./support/test.ts";
import { callTable, SANDBOX, serveWiki } from "./support/wiki.ts";

const NO_NETWORK = {
  "app.update.disabledForTesting": true,
  "browser.safebrowsing.malware.enabled": false,
  "browser.safebrowsing.phishing.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "dom.push.connection.enabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "toolkit.telemetry.enabled": false,
};

/** With what is in shadow roots. */
function allText(): string {
  const within = (node: Node): string =>
    node instanceof Text
      ? node.data
      : [(node as Element).shadowRoot ?? [], ...node.childNodes].flat().map(within).join("");
  return within(document.body);
}

async function expectText(place: Pick<Page, "evaluate"> | undefined, text: string): Promise<void> {
  await expect.poll(() => place?.evaluate(allText)).toContain(text);
}

test("Firefox shows the embeds, and with no server edits a file, makes a mod and combines mods", async ({
  files,
}) => {
  const executablePath = process.env.FIREFOX;
  if (!executablePath) throw new Error("FIREFOX is not set: run scripts/setup firefox");
  const downloads = files.freshPath("");
  const extraPrefsFirefox = {
    ...NO_NETWORK,
    "browser.download.folderList": 2,
    "browser.download.dir": downloads,
  };
  const [server, wiki] = await Promise.all([serveSite({ cors: true }), serveWiki()]);
  const browser = await launch({
    browser: "firefox",
    executablePath,
    extraPrefsFirefox,
    timeout: 120_000,
  });
  try {
    const page = await browser.newPage();
    await page.setViewport({ width: 1280, height: 800 });
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(String(error)));
    await page.evaluateOnNewDocument(() => {
      addEventListener("securitypolicyviolation", (event) => reportError(event.violatedDirective));
    });

    const source = `${server.url}embed.html?plays#link=${codeOf({ text: callTable(1) })}`;
    await page.goto(
      wiki.page(`<script src="${server.url}embed.js"></script><pre class="language-xlink">${callTable(2)}</pre>
        <iframe sandbox="${SANDBOX}" src="${source}"></iframe>`),
    );
    await expectText(page, "No problems");
    await expect.poll(() => page.frames().length).toBe(2);
    await expectText(page.frames()[1], "25%");

    await page.goto(server.url);
    await expectText(page, "works offline");
    server.close();
    await page.reload();
    await page.click("#example-sounds");
    await expectText(page, "Teapot_Whistle");
    await page.locator(".cm-line ::-p-text(0.8)").click();
    await expect
      .poll(() =>
        page.evaluate(() => document.querySelector(".cm-focused .cm-activeLine")?.textContent),
      )
      .toContain("0.8");
    await page.keyboard.press("End");
    await page.keyboard.type("75");
    await expectText(page, "Changes (1)");
    await page.click(".split-button > button");
    const built = `${downloads}/sounds.bslnk`;
    await expect(() => expect(readFileSync(built).length).toBeGreaterThan(0)).toPass({
      timeout: 30_000,
    });
    expect(files.get(built, "Teapot/Whistle:Volume")).toBe("0.875");

    const press = (label: string) =>
      page
        .locator(`dialog[open] button:not([disabled], [aria-disabled=true])::-p-text(${label})`)
        .click();
    async function downloaded(name: string): Promise<string> {
      const path = `${downloads}/${name}`;
      await expect(() => files.unzip(path)).toPass({ timeout: 30_000 });
      return path;
    }
    await page.reload();
    await page.click('[data-command="example.game"]');
    await expectText(page, "BrewParam");
    await page.locator(".cm-line").click();
    await page.keyboard.press("Home");
    await page.keyboard.type("Mine: 7\n");
    await page.click(".split-button > button");
    await press("Download");
    const mine = await downloaded("Example game-mod.zip");
    const brew =
      "romfs/Pack/Actor/Teapot.pack.zs//Component/Brew/Teapot.example__component__BrewParam.bgyml";
    expect(files.get(`${mine}/${brew}`, "/Mine")).toBe("7");

    await page.click("#open-more button");
    await page.locator("[role=menuitem] ::-p-text(Combine mods)").click();
    const mods = [20, 1].map((price) =>
      priceMod(files, `At ${price}.zip`, { "": { Teapot: price, Teacup: 5 } }),
    );
    // The system's picker cannot be worked, so its input is filled without one.
    await page.evaluate("HTMLInputElement.prototype.click = () => {}");
    await press("Add zips");
    await (await page.$("input[type=file]"))?.uploadFile(mine, ...mods);
    await expectText(page, "1 conflict to settle");
    await press("Prefer At 20");
    await press("Download");
    const all = await downloaded("Example game-mod + At 20 + At 1.zip");
    expect(pricesIn(files, all)).toEqual(["20", "5"]);
    expect(files.get(`${all}/${brew}`, "/Mine")).toBe("7");
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
    server.close();
    wiki.close();
  }
});
