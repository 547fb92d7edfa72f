import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { SWITCH } from "./support/files.ts";
import { EXAMPLES, XLINK } from "./support/paths.ts";
import { expect, test } from "./support/test.ts";

const SHAPES = ["Inflected", "Increasing", "Decreasing"];
const POWERS = ["1.5", "2.0", "3.0", "4.0"];

/** As they are printed from a binary, with white space run together. */
const CONSTRUCTS = [
  ...[
    "Asset",
    "Switch",
    "Random",
    "RandomNoRepeat",
    "Blend",
    "BlendBy",
    "Sequence",
    "Grid",
    "Jump",
  ].map((body) => `Execute = ${body} `),
  ...["FrameWindow", "Always", "OnLeave", "Previous", "Linear", "Standard", "Constant"].map(
    (type) => `Type = ${type} `,
  ),
  ...SHAPES.flatMap((shape) => POWERS.map((power) => `${shape}Polynomial Power = ${power} `)),
  ...["ActionSlots {", " Properties {", "AlwaysTriggers {", "OverwriteParams"],
  ...["@Prefix", "@ForceContinue", "<null>", "(_)", "BitFlag = 0b"],
  ...["< 9", ">= 100.0", "== true", "== Weather::Fog", "== <action>::Nap"],
];

for (const [example, title, extra] of [
  ["effects", "Effects", ["花火"]],
  ["sounds", "Sounds", ["風鈴", "ARRANGE { Seabirds"]],
] as const) {
  const source = join(EXAMPLES, `${example}.txt`);

  test(`the ${example} example passes xlink check in silence`, () => {
    const { status, stdout, stderr } = spawnSync(XLINK, ["check", source, ...SWITCH]);
    expect([status, `${stdout}${stderr}`]).toEqual([0, ""]);
  });

  test(`the ${example} example opens, and builds with every construct`, async ({ site, files }) => {
    await site.button(new RegExp(`^${title} example`)).click();
    await expect(site.editor).toContainText("# Start here");
    await site.expectEditing("Teapot");
    await site.filter.fill("Ghost");
    await expect(site.users).toContainText(["matched by hash"]);
    await expect(site.problems).toContainText("None");

    const text = files.textOf(await site.downloadAs(/Uncompressed/)).replace(/\s+/g, " ");
    expect([...CONSTRUCTS, ...extra].filter((construct) => !text.includes(construct))).toEqual([]);
    await expect(site.messages).toContainText("cannot hold comments");
  });
}
