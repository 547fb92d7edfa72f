// Makes every request of the core's table, and has tsc hold what really passed against the types of
// wasm/src/requests.ts.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { nodeFiles } from "../../wasm/node/index.ts";
import { Bridge, decodeText } from "../../wasm/src/bridge.ts";
import { Sandbox } from "../cli/sandbox.mjs";
import { addGame } from "../support/game.mjs";
import { dictionaryPack, effectsText, sarc } from "../support/invented.mjs";
import { projectRoot } from "../support/shared.mjs";
import { failed, succeeded } from "./results.mjs";

const SOUNDS = "SLink2/slink2.Product.100.bslnk.zs";
const TEAPOT = "Pack/Actor/Teapot.pack.zs";
const BREW = "Component/Brew/Teapot.example__component__BrewParam.bgyml";
const SIZES = "System/Resource/ResourceSizeTable.Product.100.rsizetable.zs";
const VOLUME = "Teapot/Whistle:Volume";

/** Notes each request with its result. */
class Recorder {
  exchanges = [];

  constructor(bridge, box) {
    this.bridge = bridge;
    this.box = box;
  }

  attempt(name, request = {}) {
    const result = this.bridge.call(name, request);
    this.exchanges.push({ name, request, result });
    return result;
  }

  ask(name, request) {
    const result = this.attempt(name, request);
    assert.ok(result.ok, `${name}: ${result.error?.message}`);
    return result.value;
  }

  open(path, more = {}) {
    return this.ask("open", { file: { path: `game/romfs/${path}` }, ...more }).documents[0];
  }

  fileOf(path) {
    return { path, bytes: this.box.read(`game/romfs/${path}`) };
  }
}

function askAboutPages(core) {
  const document = core.open(SOUNDS, { use: "edit" });
  for (const name of ["games", "platforms"]) core.ask(name);
  for (const name of ["info", "saveChoices", "measure", "prepareSearch"])
    core.ask(name, { document });
  core.ask("showOriginalProblems", { document, show: true });
  core.ask("search", { document, text: "Teapot", limit: 2 });
  core.ask("replaceAll", { document, text: "Spout", replacement: "Lid" });
  core.ask("newUser", { document, name: "Kettle" });
  for (const { id: page } of core.ask("pages", { document }).slice(1))
    core.ask("plays", { at: { document, page }, now: [], before: [], loops: [] });

  const at = { document, page: core.ask("findUser", { document, name: "Teapot" }) };
  const text = decodeText(core.ask("text", at));
  const on = (word) => ({ ...at, offset: text.indexOf(word) + 1 });
  const offsets = [on("Teapot_Whistle").offset];
  for (const name of ["page", "outline", "deleteUser"]) core.ask(name, at);
  for (const name of ["cloneUser", "renameUser"]) core.ask(name, { ...at, name: "Kettle" });
  for (const name of ["duplicateTables", "deleteTables"]) core.ask(name, { ...at, offsets });
  for (const word of ["Whistle[", "Volume", "FadeType", "GroupName"]) {
    for (const name of ["complete", "hover", "inspect", "definition", "references"])
      core.ask(name, on(word));
  }
  core.ask("renameTable", { ...on("Teapot_Whistle"), name: "Shriek" });
  const { at: offset, current: id } = core.ask("inspect", on("Volume"));
  core.ask("setValues", { at: { ...at, offset }, values: [{ id, value: "0.5" }] });
  const [{ guid }] = core.ask("snippetTables", at);
  const snippet = core.ask("makeSnippet", { at, table: guid });
  core.ask("completeSnippet", snippet);
  core.ask("completeSnippet", { ...snippet, text: snippet.text.replace("=", "= =") });

  core.ask("setText", { ...at, text: text.replace("Volume", "Volumee") });
  core.ask("problems", { document });
  failed(core.attempt("save", { document }), "has-errors");
  const [fix] = core.ask("fixes", at);
  core.ask("applyFix", { ...at, offset: fix.from, name: fix.title });
  core.ask("setText", { ...at, text: text.replace("Volume = ", "Volume  = ") });
  core.ask("format", at);
}

function askAboutEdits(core) {
  const [document, quiet, loud] = [0, 1, 2].map(() => core.open(SOUNDS, { use: "edit" }));
  const steps = [quiet, loud].map((one) => ({ document: one, path: VOLUME, value: `0.${one}1` }));
  core.ask("edit", { steps });
  core.ask("get", { document, path: VOLUME });
  core.ask("changes", { document: quiet, other: document });
  core.ask("revert", { document: quiet, change: 0 });
  const patch = { path: "a.patch.txt", bytes: core.ask("patch", { document: quiet }) };
  core.ask("apply", { document, patch });
  core.ask("copy", { document, source: quiet, path: "Teapot", as: "Kettle" });
  core.ask("combine", { document, mods: [quiet, loud] });
  core.ask("combine", { document, mods: [quiet, loud], choices: [1] });
  core.ask("port", { document, game: "totk", platform: "switch2" });
  core.ask("openVersions", { original: { file: core.fileOf(SOUNDS) }, versions: [patch] });
  core.ask("save", { document, kind: "bare" });
  const outputs = [
    { document: quiet, path: `quiet/romfs/${SOUNDS}` },
    { document: loud, path: `loud/romfs/${SOUNDS}` },
  ];
  core.ask("write", { outputs });

  const pack = core.open(TEAPOT, { use: "whole" });
  core.ask("find", { document: pack, text: "Harbour" });
  for (const one of [document, pack, core.open(`${TEAPOT}//${BREW}`)]) {
    core.ask("facts", { document: one });
    core.ask("close", { document: one });
  }
}

function askAboutStored(core) {
  const document = core.open(SOUNDS, { use: "edit" });
  const file = core.fileOf(SOUNDS);
  core.ask("edit", { steps: [{ document, path: "Teapot/Whistle:Volume", value: "0.125" }] });
  core.ask("unfinishedText", { document });
  const versions = { name: SOUNDS, before: file.bytes, after: core.ask("save", { document }) };
  core.ask("changesBetween", versions);
  const wanted = core.ask("withoutChange", { ...versions, change: 0 });
  const text = decodeText(core.ask("save", { document, kind: "text" }));
  const after = decodeText(core.ask("textMeaning", { name: SOUNDS, text, wanted }));
  assert.deepEqual(
    core
      .ask("differingLines", { before: text, after })
      .map(({ added, removed }) => [added, removed]),
    [[1, 1]],
  );
  const patch = { path: "patch", bytes: core.ask("makePatch", versions).text };
  core.ask("mergeFiles", { original: file, mods: [patch] });
  const option = { name: SOUNDS, original: file.bytes, main: versions.after, option: file.bytes };
  for (const name of ["followMain", "beneathOption"]) core.ask(name, option);
  core.ask("patchKind", { file: patch });
  core.ask("patchFile", { file, patch });
  core.ask("findMisfit", { ...versions, after: core.fileOf(TEAPOT).bytes });
  core.ask("printText", { file: core.fileOf("RSDB/Tag.Product.100.rstbl.byml.zs") });
}

function askAboutFolders(core) {
  for (const name of ["layOut", "editionOf"]) core.ask(name, { folder: "game" });
  for (const name of ["conventions", "advisePage"]) core.ask(name);
  core.ask("walk", { path: "game/romfs/Pack" });
  core.ask("readFile", { path: `game/romfs/${TEAPOT}` });
  core.ask("placeFile", { path: "content/SLink2/Mine.sbslnk" });
}

function askAboutMods(core) {
  core.ask("mount", { mod: "quiet" });
  core.ask("listMod");
  core.ask("locate", { path: SOUNDS });
  core.ask("placeInMod", { mod: "quiet", path: TEAPOT });
  core.ask("compareMod", { mod: "quiet" });
  core.ask("assemble", { mods: ["quiet", "loud"], output: "both" });
  core.ask("assemble", { mods: ["quiet", "loud"], output: "both", settlement: { prefer: "last" } });
  core.ask("raiseSizes", { table: `game/romfs/${SIZES}`, mod: "quiet", output: "a.rsizetable" });
  core.ask("clone", { donor: "Teapot", name: "Kettle", output: "source", ownSounds: true });
  core.ask("writeSource", { mod: "source", output: "again", earlier: "source" });
  core.ask("applyFixes", {
    mod: "quiet",
    findings: core.ask("check", { what: { file: { path: "quiet" } } }),
  });
}

function askAboutFinding(core) {
  const text = "Teapot";
  core.ask("searchWithin", { file: { path: "game" }, text, references: true });
  core.ask("searchNames", { paths: [TEAPOT, "Teapot.bwav"], text });
  core.ask("searchContent", { file: core.fileOf(TEAPOT), text });
  core.ask("renameInMod", { mod: "loud", from: "slink:Teapot", to: "Urn" });
  const table = { name: "A.rstbl.byml", text: "- __RowId: 鈴\n  A: 1\n# B\n- {__RowId: B}\n" };
  assert.deepEqual(core.ask("tableRows", table), {
    titles: ["鈴", "B"],
    starts: [0, 24],
    ends: [19, 38],
  });
  assert.deepEqual(core.ask("placeInYaml", { ...table, path: "/鈴/A" }), { from: 18, to: 19 });
  assert.equal(core.ask("flagHash", { name: "IsGet.Teapot" }), "0xea9a9d09");
}

function askAboutParams(core) {
  const schema = readFileSync(join(projectRoot, "tests/param/lamp.schema.json"));
  for (const name of ["isSchema", "addSchema"])
    core.ask(name, { file: { path: "s.json", bytes: schema } });
  core.ask("describeSchema");
  const path = "Child.demo__Lamp.bgyml";
  const text = "$parent: Work/Base.demo__Lamp.gyml\nRang: 1\n";
  const files = {
    [path]: text,
    "Base.demo__Lamp.bgyml": "Range: 5.0\n",
    [TEAPOT]: core.fileOf(TEAPOT).bytes,
  };
  const withFiles = (name, request) => {
    const { needs = [] } = core.ask(name, request);
    for (const one of needs)
      core.ask("supplyParamFile", { file: { path: one, bytes: files[one] } });
    if (needs.length > 0) withFiles(name, request);
  };
  withFiles("resolveParams", { path });
  withFiles("actorUsers", { path: TEAPOT });
  withFiles("inspectParams", { path, text });
  withFiles("inspectParams", {
    path: "A.engine__component__ELinkParam.bgyml",
    text: "UserName: A",
  });
  const [{ reference, isParent }] = core.ask("paramLinks", { path, text });
  withFiles("followParamLink", { path, text, reference, isParent });
  for (const name of ["paramOrigin", "overrideParam"])
    withFiles(name, { path, text, keys: ["Range"] });
  core.ask("paramRange", { text, keys: ["Rang"] });
  const offset = text.indexOf("Rang") + 1;
  withFiles("hoverParam", { path, text: text.replace("Rang", "Range"), offset });
  withFiles("completeParam", { path, text, offset });
  core.ask("forgetParamFiles");

  const file = core.fileOf("RSDB/ActorInfo.Product.100.rstbl.byml.zs");
  core.ask("actorRows", { file });
  const rows = decodeText(core.ask("bymlToYaml", { file }).text);
  core.ask("editActorRow", { text: rows, actor: "Teacup", module: "SLink", user: "Teapot" });
}

function askAboutBytes(core) {
  const file = core.fileOf(TEAPOT);
  for (const name of ["identify", "survey", "unwrap", "readPack"]) core.ask(name, { file });
  const after = core.ask("rewritePack", { file, changes: [{ kind: "remove", name: BREW }] });
  core.ask("outgrows", { before: file.bytes, after });
  core.ask("updateSizes", {
    table: core.fileOf(SIZES),
    files: [{ path: "Pack/New.pack.zs", bytes: after }],
  });
  core.ask("safePaths", { names: ["../a"] });
  core.ask("doChores", { chore: 0, all: [[`game/romfs/${TEAPOT}`]] });
  core.ask("decodeYaml", { file: { path: "a.yml", bytes: "A: 1" } });
  core.ask("checkYaml", { text: "A: [" });
  core.ask("yamlToByml", { name: "a.byml", text: "A: 1", version: 7, byteOrder: "little" });
  core.ask("addNames", { file: { path: "names.txt", bytes: "Torch" } });

  core.ask("convert", { input: "a.txt", output: "a.belnk", game: "totk" });
  core.ask("convert", { input: "a.belnk", output: "edited.txt" });
  core.box.write("bad.txt", effectsText.replace("0.5", "loud"));
  core.ask("check", { what: { file: { path: "bad.txt" } } });

  const database = core.box.read("a.belnk");
  const two = { path: "a.pack", bytes: sarc({ "a.belnk": database, "b.belnk": database }) };
  core.ask("databasesInPack", { file: two });
  const open = (bytes, more) =>
    core.attempt("open", { file: { path: "a", bytes }, use: "edit", ...more });
  failed(open(two.bytes), "needs-member");
  failed(open(database.subarray(0, 100)), "invalid");
  failed(core.attempt("open", { file: { path: "bad.txt" } }), "invalid");
  failed(open(effectsText), "needs-target");
  failed(open(effectsText.replace(/ParamDefines.*?\n}\n/s, ""), { game: "totk" }), "needs-base");
  const [document] = succeeded(open(effectsText, { game: "totk" })).documents;
  failed(core.attempt("save", { document, kind: "zstd" }), "needs-file");
  core.ask("addDictionary", { file: { path: "ZsDic.pack.zs", bytes: dictionaryPack() } });
}

function literal(value) {
  if (ArrayBuffer.isView(value)) return "new Uint8Array()";
  if (Array.isArray(value)) return `[${value.map(literal)}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  return `{${Object.entries(value).map(([key, one]) => `${JSON.stringify(key)}: ${literal(one)}`)}}`;
}

function typeCheck(box, names, exchanges) {
  const from = (file) => JSON.stringify(join(projectRoot, "wasm/src", file));
  const lines = [
    `import type { Reply, Request, RequestName } from ${from("requests.ts")};`,
    `import type { Result } from ${from("types.ts")};`,
    "type Exchange<N extends RequestName> = { name: N; request: Request<N>; result: Result<Reply<N>> };",
    `({${names.map((name) => `${name}: 0`)}}) satisfies Record<RequestName, 0>;`,
    ...exchanges.map((one) => `(${literal(one)}) satisfies Exchange<"${one.name}">;`),
    "// @ts-expect-error: a field that the type lacks is noticed",
    '({ ok: true, value: [{ id: "", title: "", more: 0 }] }) satisfies Result<Reply<"games">>;',
  ];
  box.write("exchanges.mts", lines.join("\n"));
  const settings = {
    extends: join(projectRoot, "tsconfig.json"),
    compilerOptions: {
      types: [],
      rewriteRelativeImportExtensions: false,
      allowImportingTsExtensions: true,
    },
    include: ["exchanges.mts"],
  };
  box.write("tsconfig.json", JSON.stringify(settings));
  const { error, status, stdout } = spawnSync("tsc", { cwd: box.folder, encoding: "utf8" });
  assert.ifError(error);
  const nameOn = (_, line) => lines[line - 1].slice(0, 32);
  assert.equal(status, 0, stdout.replace(/^exchanges\.mts\((\d+),\d+\)/gm, nameOn));
}

test("every request takes and gives what its types say", async (t) => {
  const box = new Sandbox(t);
  addGame(box);
  const core = new Recorder(await Bridge.create({}, nodeFiles(box.folder)), box);
  for (const ask of [askAboutPages, askAboutParams, askAboutBytes, askAboutStored, askAboutFolders])
    ask(core);
  core.ask("mount", { game: ["game"] });
  for (const ask of [askAboutEdits, askAboutMods]) ask(core);
  askAboutFinding(core);

  // An empty reply fits nearly any type, so it does not count.
  const names = core.ask("requests");
  const isEmpty = (value) =>
    value === null || value.length === 0 || value.answer === null || value.needs;
  const shown = core.exchanges.filter(({ result }) => result.ok && !isEmpty(result.value));
  const unshown = names.filter((name) => !shown.some((one) => one.name === name));
  const silent = [
    "addDictionary",
    "advisePage",
    "close",
    "forgetParamFiles",
    "mount",
    "showOriginalProblems",
    "supplyParamFile",
  ];
  assert.deepEqual(unshown, silent);
  for (const name of silent)
    assert.ok(
      core.exchanges.some((one) => one.name === name),
      name,
    );
  typeCheck(box, names, core.exchanges);
});
