import assert from "node:assert/strict";
import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "node:test";
import { Marked } from "marked";
import { projectRoot } from "../support/shared.mjs";

const marked = new Marked();
const pages = globSync("docs/*.md", { cwd: projectRoot }).sort();
const read = (path) => readFileSync(join(projectRoot, path), "utf8");

function tokensOf(page, ...types) {
  const found = [];
  marked.walkTokens(marked.lexer(read(page)), (token) => {
    if (types.includes(token.type)) found.push(token);
  });
  return found;
}

function anchorsOf(page) {
  return tokensOf(page, "heading").map(({ text }) =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

function resolves(path, anchor) {
  return existsSync(join(projectRoot, path)) && (!anchor || anchorsOf(path).includes(anchor));
}

test("every link of the manual leads to a file and a heading", () => {
  const broken = ["README.md", "CHANGELOG.md", ...pages].flatMap((page) =>
    tokensOf(page, "link", "image")
      .filter(({ href }) => {
        const [path, anchor] = href.split("#");
        return !/^https?:/.test(href) && !resolves(path ? join(dirname(page), path) : page, anchor);
      })
      .map(({ href }) => `${page}: ${href}`),
  );
  assert.deepEqual(broken, []);
});

test("the README's tables, which are the site's contents, list each page once", () => {
  const listed = [...read("README.md").matchAll(/^\| \[.+?\]\((docs\/.+?)\)/gm)];
  assert.deepEqual(listed.map(([, page]) => page).sort(), pages);
});

test("the source names only pages that exist", () => {
  const sources = ["biome.json", "{.github,cmake,core,site}/**/*.{yml,cmake,h,cpp,html,ts,tsx}"];
  const broken = globSync(sources, { cwd: projectRoot }).flatMap((source) =>
    [...read(source).matchAll(/\b(?:docs|help)\/(?!index\.)([\w-]+)\.(?:md|html)(?:#([\w-]+))?/g)]
      .filter(([, name, anchor]) => !resolves(`docs/${name}.md`, anchor))
      .map(([link]) => `${source}: ${link}`),
  );
  assert.deepEqual(broken, []);
});
