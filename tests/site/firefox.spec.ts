// Playwright drives only its own build of Firefox, so a stock one is driven by Puppeteer.
import { readFileSync } from "node:fs";
import { launch, type Page } from "puppeteer-core";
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

test("Firefox shows the embeds, and edits and builds a file with no server", async ({ files }) => {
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
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
    server.close();
    wiki.close();
  }
});
