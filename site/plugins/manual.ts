import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Marked, Renderer } from "marked";
import type { Plugin } from "vite";

const ROOT = join(import.meta.dirname, "../..");
const TEMPLATE = "help/index.html";
const FIRST_TOPIC = "first-mod";
/** On GitHub this link leads to the game's texts, and in the site to its zip. */
const GAME_LINK = "../site/examples/game";

interface Topic {
  file: string;
  group: string;
  title: string;
  markdown: string;
}

function fileOf(topic: string): string {
  return topic === FIRST_TOPIC ? "index.html" : `${topic}.html`;
}

function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** The README's tables are the contents: each is a group, whose rows give the pages' titles. */
function readTopics(): Topic[] {
  const readme = readFileSync(join(ROOT, "README.md"), "utf8");
  const tables = readme.matchAll(/^\| (.+) \| \|\r?\n((?:\|.*\r?\n)+)/gm);
  return [...tables].flatMap(([, group = "", rows = ""]) =>
    [...rows.matchAll(/^\| \[(.+?)\]\(docs\/(.+?)\.md\)/gm)].map(([, title = "", name = ""]) => {
      const markdown = readFileSync(join(ROOT, "docs", `${name}.md`), "utf8");
      return { file: fileOf(name), group, title, markdown };
    }),
  );
}

/** The guides and the group of the page in view are unfolded. */
function contents(topics: Topic[], shown: Topic): string {
  const groups = [...new Set(topics.map(({ group }) => group))].map((group, index) => {
    const links = topics
      .filter((topic) => topic.group === group)
      .map(({ file, title }) => {
        const current = file === shown.file ? ' aria-current="page"' : "";
        return `<li><a href="${file}"${current}>${escaped(title)}</a></li>`;
      });
    const open = index === 0 || group === shown.group ? " open" : "";
    return `<details${open}><summary>${escaped(group)}</summary><ul>${links.join("")}</ul></details>`;
  });
  return groups.join("");
}

/** Sets what is typed apart from the answer, with a prompt that is not copied along with it. */
function transcript(text: string): string {
  return escaped(text).replace(/^\$ (.*)/gm, '<b><span class="prompt">$$ </span>$1</b>');
}

function render(markdown: string, files: string[], gameZip: string): string {
  const marked = new Marked({
    renderer: {
      // The anchors are those that GitHub gives the same headings.
      heading({ tokens, depth, text }) {
        const id = text
          .toLowerCase()
          .replace(/[^\p{L}\p{N} _-]/gu, "")
          .replaceAll(" ", "-");
        return `<h${depth} id="${id}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
      },
      // A link into the source has nowhere to go in the site.
      link({ href, tokens }) {
        const label = this.parser.parseInline(tokens);
        const [, topic, anchor = ""] = /^([\w-]+)\.md(#.*)?$/.exec(href) ?? [];
        if (topic && files.includes(fileOf(topic))) href = fileOf(topic) + anchor;
        else if (href === GAME_LINK) href = `../${gameZip}`;
        else if (!/^(#|https:)/.test(href)) return label;
        return `<a href="${escaped(href)}">${label}</a>`;
      },
      image: ({ href, text }) =>
        `<img src="${escaped(href)}" alt="${escaped(text)}" loading="lazy">`,
      html: ({ text }) => escaped(text),
      // What may scroll sideways must be reachable by keyboard.
      code: ({ text, lang }) =>
        lang === "console"
          ? `<pre class="console"><code>${transcript(text)}</code></pre>\n`
          : `<pre tabindex="0"><code>${escaped(text)}</code></pre>\n`,
      table(token) {
        const table = Renderer.prototype.table.call(this, token);
        return `<div class="table" tabindex="0">${table.replaceAll("<th></th>", "<td></td>")}</div>`;
      },
    },
  });
  return marked.parse(markdown, { async: false });
}

/** Turns docs/*.md into the pages under help/, with help/index.html as their template. */
export function manual(version: string): Plugin {
  return {
    name: "linkwright:manual",
    apply: "build",
    enforce: "post",
    generateBundle(_options, bundle) {
      const template = bundle[TEMPLATE];
      if (template?.type !== "asset") return this.error(`${TEMPLATE} was not built`);
      const html = String(template.source);
      const topics = readTopics();
      const files = topics.map(({ file }) => file);
      const gameZip = Object.keys(bundle).find((name) => /example-game.*\.zip$/.test(name));
      if (!gameZip) return this.error("the example game was not built");
      for (const name of readdirSync(join(ROOT, "docs/pictures"))) {
        const source = readFileSync(join(ROOT, "docs/pictures", name));
        this.emitFile({ type: "asset", fileName: `help/pictures/${name}`, source });
      }
      for (const topic of topics) {
        const parts: Record<string, string> = {
          title: escaped(topic.title),
          version,
          topics: contents(topics, topic),
          article: render(topic.markdown, files, gameZip),
        };
        const source = html.replace(/\{(\w+)\}/g, (_, name: string) => parts[name] ?? "");
        const fileName = `help/${topic.file}`;
        if (fileName === TEMPLATE) template.source = source;
        else this.emitFile({ type: "asset", fileName, source });
      }
    },
  };
}
