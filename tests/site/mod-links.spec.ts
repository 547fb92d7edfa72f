import { randomBytes } from "node:crypto";
import { basename } from "node:path";
import { zipSync } from "fflate";
import { expectAccessible } from "./support/axe.ts";
import {
  exampleFolder,
  exampleGame,
  PRICES,
  priceMod,
  pricePatch,
  pricesIn,
} from "./support/example-game.ts";
import { codeOf } from "./support/links.ts";
import { Packs } from "./support/packs.ts";
import { Site } from "./support/site.ts";
import { expect, test } from "./support/test.ts";
import { SANDBOX, serveWiki } from "./support/wiki.ts";

const DEAR = { path: `${PRICES}.patch.yml`, text: pricePatch({ Teapot: 20, Teacup: 30 }) };

async function shareOverExample(site: Site, mod: string): Promise<void> {
  await site.button(/^Example game/).click();
  await expect(new Packs(site).editor).toBeFocused();
  await site.pick([mod]);
  await site.dialogButton(/over/).click();
  await expect(site.topBar).toContainText("over Example game");
  await site.more(/^Share/);
}

test("a mod goes by link to a reader, who gets the finished zip", async ({
  site,
  files,
  context,
}) => {
  await shareOverExample(site, priceMod(files, "Dear.zip", { "": { Teapot: 20, Teacup: 30 } }));
  const output = site.dialog.getByRole("textbox", { name: "What to paste" });
  await expect(output).toHaveValue(/#link=2\./);

  const reader = new Site(await context.newPage(), files);
  await reader.page.goto(await output.inputValue());
  await expect(reader.dialog).toContainText(`Changes ${PRICES}`);
  await expect(reader.dialog).toContainText(DEAR.text);
  await expectAccessible(reader.page);
  await reader.dialogButton(/^Build it/).click();
  await expect(reader.dialog.last()).toContainText("Where is your game?");
  await reader.drop([exampleGame()], reader.dialog.last());
  const zip = await reader.download(() => reader.dialogButton("Download").click());
  expect(basename(zip)).toBe("Dear.zip");
  expect(pricesIn(files, zip)).toEqual(["20", "30"]);
});

test("a mod that is too large for a link is offered as its source", async ({ site, files }) => {
  const model = "romfs/Model/Big.bfres";
  await shareOverExample(site, files.write("Big.zip", zipSync({ [model]: randomBytes(90_000) })));
  await expect(site.dialog).toContainText(/too long.*limit is 64,000.*Share its source/);
  const source = await site.download(() => site.dialogButton(/^Download the source/).click());
  expect(Object.keys(files.unzip(source))).toContain(model);
});

test("a linked mod's text stays text, and its paths stay inside it", async ({ site, page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const links: [object, string][] = [
    [{ name: markup, files: [{ path: "README.txt", text: markup }] }, markup],
    [{ name: "A", files: [{ path: "run.exe", base64: "AAAA" }] }, "1 file that cannot be shown"],
    [{ name: "A", files: [{ path: "romfs/../../x", text: "" }] }, "cannot lead out"],
    [{ name: "A", files: [{ path: "..\\x", text: "" }] }, "within the mod"],
    [{ name: "A", files: [DEAR, DEAR] }, "Another file has this path"],
    [{ name: "A", files: [{ path: "a", base64: "?" }] }, "damaged"],
    [{ name: "A" }, "lacks"],
  ];
  for (const [content, shown] of links) {
    await page.evaluate((hash) => location.assign(hash), `#link=${codeOf(content, 2)}`);
    await expect(site.dialog).toContainText(shown);
    await expect(site.dialog.locator("img")).toHaveCount(0);
    await site.dialogButton("Close").click();
  }
});

test("a mod is built in a wiki's frame, even one 160 pixels high", async ({
  page,
  server,
  files,
}) => {
  const wiki = await serveWiki();
  const source = `${server.url}embed.html#link=${codeOf({ name: "Dear", files: [DEAR] }, 2)}`;
  await page.goto(
    wiki.page(`<iframe width="600" height="160" sandbox="${SANDBOX}" src="${source}"></iframe>`),
  );
  const frame = page.frameLocator("iframe");
  await expect(frame.getByRole("main")).toContainText("/Teapot/SellingPrice");
  await frame.getByRole("button", { name: /^Build it/ }).click();
  await expect(frame.getByText(/^The mod is built from your own dump/)).toBeInViewport({
    ratio: 1,
  });
  const site = new Site(page, files);
  await site.pick(
    [exampleFolder(files)],
    frame.getByRole("button", { name: "Choose the folder…" }),
  );
  const zip = await site.download(() => frame.getByRole("button", { name: "Download" }).click());
  expect(pricesIn(files, zip)).toEqual(["20", "30"]);
  wiki.close();
});
