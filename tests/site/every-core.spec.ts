import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { zipSync } from "fflate";
import type { Files } from "./support/files.ts";
import { byml, Packs, writeFolder } from "./support/packs.ts";
import { XLINK } from "./support/paths.ts";
import { sarc } from "./support/sarc.ts";
import { expect as expectSoon, test } from "./support/test.ts";

// Hundreds of files, and more workers than a small machine has cores.
const expect = expectSoon.configure({ timeout: 150_000 });
test.describe.configure({ timeout: 400_000 });

const PACKS = 650;
const SHARED = "Brew/Shared.bgyml";

const packName = (index: number): string => `romfs/Pack/Actor/Pot${index}.pack`;

/** The first pack and the last hold a copy of one member. The mod has all, and changes the first. */
function invent(files: Files): { game: string; mod: string } {
  const [usual, changed] = [byml(files, "Cups: 4"), byml(files, "Cups: 5")];
  const packs = Object.fromEntries(
    Array.from({ length: PACKS }, (_, index) => [
      packName(index),
      sarc({ [index % (PACKS - 1) === 0 ? SHARED : `Brew/Pot${index}.bgyml`]: usual }),
    ]),
  );
  const sign = { "romfs/System/RegionLangMask.txt": Buffer.from("Only a game has this.") };
  return {
    game: writeFolder(files, "Dump", { ...packs, ...sign }),
    mod: files.write(
      "Strong.zip",
      zipSync({ ...packs, [packName(0)]: sarc({ [SHARED]: changed }) }),
    ),
  };
}

for (const helpers of ["work", "cannot start"]) {
  test(`a large mod is searched and built as by the command, where helpers ${helpers}`, async ({
    site,
    page,
    files,
  }) => {
    const { game, mod } = invent(files);
    await new Packs(site).dropFolder(game);
    await site.expectActive("Dump");
    await page.evaluate(`{
      Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 });
      window.helpers = new Set();
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (message) {
        if (message.method !== "mods.doChores") return post.call(this, message);
        helpers.add(this);
        if (${helpers === "work"}) post.call(this, message);
        else this.dispatchEvent(new ErrorEvent("error"));
      };
    }`);
    await site.pick([mod]);
    await site.dialogButton(/^A mod over it/).click();
    await expect(site.button("Changes (1)")).toBeVisible();
    await expect(site.problems).toContainText(`Pot${PACKS - 1}.pack`);
    expect(await page.evaluate("helpers.size")).toBeGreaterThanOrEqual(3);

    await page.keyboard.press("ControlOrMeta+Shift+G");
    const panel = page.getByRole("region", { name: "Find in files" });
    await panel.getByRole("textbox").fill("Cups");
    await page.keyboard.press("Enter");
    await expect(panel.getByRole("status")).toContainText(`${PACKS} places`);

    await site.button("Download").click();
    const zip = await site.download(() => site.dialogButton(/^Download/).click());
    const expected = `${game}-built.zip`;
    execFileSync(XLINK, ["build", mod, "--romfs", game, "-o", expected], { stdio: "ignore" });
    const built = files.unzip(zip);
    expect(Object.keys(built).filter((path) => path.endsWith(".pack"))).toEqual([packName(0)]);
    expect(readFileSync(built[packName(0)])).toEqual(
      readFileSync(files.unzip(expected)[packName(0)]),
    );
    // Only the editor's worker and that of the jobs stay.
    await expect.poll(() => page.workers().length).toBe(2);
  });
}
