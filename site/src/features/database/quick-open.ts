import type { Database } from "../../model/database.ts";
import type { Session } from "../../model/session.ts";
import { KIND_ICONS } from "../../ui/labels.ts";
import { bestMatches, type Choice, quickPick } from "../../ui/quick-pick.tsx";
import { commandChoices } from "../../workbench/commands.ts";
import { registry } from "../../workbench/registry.ts";
import { goToItem, isTable, type Outline, outlineOf } from "./outline.ts";

/** Goes to a user, to a call table of this user or of `User/`, or to `:line`. */
export function quickOpen(session: Session, file: Database, initial = ""): void {
  const shown = file.shown;
  const outlines = new Map<number, Promise<Outline>>();

  async function tables(page: number, typed: string): Promise<Choice[]> {
    const outline =
      outlines.get(page) ?? file.buffer(page).then((buffer) => outlineOf({ file, buffer }));
    outlines.set(page, outline);
    const { mark, items } = await outline;
    const all = items.filter(isTable);
    const byKey = bestMatches(all, typed, ({ title }) => title);
    const byAsset = bestMatches(all, typed, ({ title, detail }) => `${title} ${detail}`);
    return [...new Set([...byKey, ...byAsset])].map((item) => ({
      label: item.title,
      detail: item.detail,
      icon: KIND_ICONS[item.kind],
      run: () => goToItem(session, mark, item),
    }));
  }

  async function users(typed: string): Promise<Choice[]> {
    const title = (page: number): string => file.pages.get(page).title;
    const exact = typed === "" ? null : await file.findUser(typed);
    const matches = bestMatches(file.pages.matching(""), typed, title);
    return [...new Set(exact === null ? matches : [exact, ...matches])].map((page) => ({
      label: title(page),
      detail: page === exact && !file.pages.get(page).named ? `the hash of ${typed}` : "user",
      icon: "user",
      run: () => session.goTo(file, page),
    }));
  }

  function line(number: number): Choice[] {
    if (!shown) return [];
    const target = shown.text.line(Math.max(1, Math.min(number, shown.text.lines)));
    const from = target.to - target.text.trimStart().length;
    const run = (): Promise<void> => session.goTo(file, shown.page, { from });
    return [{ label: `Line ${target.number}`, detail: target.text.trim(), run }];
  }

  async function choices(text: string): Promise<Choice[]> {
    const typed = text.trim();
    if (typed.startsWith(">")) return commandChoices(typed.slice(1));
    if (/^:\d+$/.test(typed)) return line(Number(typed.slice(1)));
    if (typed.startsWith("/")) return shown ? tables(shown.page, typed.slice(1)) : [];
    const slash = typed.indexOf("/");
    const owner = slash < 0 ? undefined : await userNamed(file, typed.slice(0, slash));
    if (owner !== undefined) return tables(owner, typed.slice(slash + 1));
    const found = await users(typed);
    const own = shown && typed !== "" ? await tables(shown.page, typed) : [];
    return bestFirst([...found, ...own], typed);
  }

  const placeholder = "A user, a call table, User/Key, :line or >command";
  async function* more(text: string): AsyncGenerator<Choice[]> {
    if (!text.startsWith("/")) for (const find of registry.destinations) yield* find(text.trim());
  }
  quickPick({ label: "Go to", placeholder, initial, choices, more });
}

async function userNamed(file: Database, name: string): Promise<number | undefined> {
  const title = (page: number): string => file.pages.get(page).title;
  return (await file.findUser(name)) ?? bestMatches(file.pages.matching(name), name, title)[0];
}

/** A call table of exactly that key must not hide behind hundreds of users that merely hold it. */
function bestFirst(choices: Choice[], typed: string): Choice[] {
  const wanted = typed.toLowerCase();
  return [
    ...new Set([...choices.filter(({ label }) => label.toLowerCase() === wanted), ...choices]),
  ];
}
