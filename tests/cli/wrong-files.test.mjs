import test from "node:test";
import { dictionary } from "../support/invented.mjs";
import { notDatabases, zstdOfDictionaryWords } from "../support/wrong-files.mjs";
import { Sandbox } from "./sandbox.mjs";

function sandbox(t) {
  const box = new Sandbox(t);
  box.write("empty", "");
  box.write("cup.yml", "Name: Cup\n");
  box.convert("-i cup.yml -o cup.byml");
  box.convert("-i a.txt -o a.belnk");
  return box;
}

test("what is not a database is called what it is", (t) => {
  const box = sandbox(t);
  for (const { name, bytes, answer } of notDatabases) {
    box.write(name, bytes);
    box.fails(`-i ${name} -o out.txt`, 1, answer);
    box.fails(`merge a.belnk ${name} -o out.belnk`, 1, answer);
  }
});

test("text, a binary or an empty file in the wrong place is named, and so is its kind", (t) => {
  const box = sandbox(t);
  for (const [command, answer] of [
    ["-i edited.txt --base a.txt", /^a\.txt: .*expected a binary database, but this is text/],
    ["-i edited.txt --base empty", /^empty: .*expected a binary database, but this is empty/],
    ["-i edited.txt --base cup.byml", /^cup\.byml: .*not an XLink database: it is a BYML file/],
    ["-i cup.yml --base cup.yml -o o.byml", /^cup\.yml: .*not a BYML file: it is text/],
    ["-i cup.yml --base empty -o o.byml", /^empty: .*not a BYML file: it is empty/],
    [
      "-i cup.yml --base a.belnk -o o.byml",
      /^a\.belnk: .*not a BYML file: it is an XLink database/,
    ],
    ["-i a.txt -it Binary", /says Binary, but this is text/],
    ["-i a.belnk -it Text", /says Text, but this is a binary/],
    ["-i a.belnk --names cup.byml", /^cup\.byml: .*must be text, and this is a BYML file/],
    ["-i a.belnk --dict a.txt", /^a\.txt: .*not a zstd dictionary; give the game's/],
    ["apply a.belnk a.belnk -o o.bin", /a patch must be text, and this is an XLink database/],
    ["apply a.belnk a.txt -o o.bin", /^a\.txt:1:1: .*not a patch, which starts with 'Patch \{'/],
    ["apply a.belnk empty -o o.bin", /^empty:1:1: .*nothing in this file/],
    ["resolve cup.byml --schema cup.byml", /a schema must be text, and this is a BYML file/],
    ["resolve a.belnk", /^a\.belnk: .*this is an XLink database/],
    ["actor cup.byml", /^cup\.byml: .*not an archive: it is a BYML file/],
    ["sizes a.txt . -o o.bin", /^a\.txt: .*not a resource size table/],
  ]) {
    box.fails(command, 1, answer);
  }
});

test("another game's dictionary with the same id is suspected", (t) => {
  const box = sandbox(t);
  const suspected = /dictionary may be the wrong one: other games also have a dictionary 1/;
  box.write("other.zsdic", dictionary(1, "Other words. ".repeat(100)));
  for (const name of ["a.belnk", "cup.byml"]) {
    box.write("own.zsdic", dictionary(1, Buffer.concat([box.read(name), box.read(name)])));
    box.convert(`-i ${name} --dict own.zsdic -o ${name}.zs`);
    box.fails(`-i ${name}.zs --dict other.zsdic -o out.txt`, 1, suspected);
  }
  box.fails("-i edited.txt --base a.belnk.zs --dict other.zsdic -o out.zs", 1, suspected);
  box.write("words.belnk.zs", zstdOfDictionaryWords(1));
  box.fails("-i words.belnk.zs --dict other.zsdic", 1, /it is text.*may be the wrong one/);
});
