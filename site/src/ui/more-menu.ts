import { commands } from "../commands/registry.ts";
import type { Session } from "../model/session.ts";
import { button, h } from "./dom.ts";
import { icon } from "./icons.ts";
import { attachMenu, menuItem } from "./menu.ts";

/** The commands that involve a second file or game. Each is fetched when it is first chosen. */
export function createMoreMenu(session: Session, showChanges: () => void): HTMLElement {
  const opener = button(
    { class: "button quiet", "aria-label": "More" },
    () => menu.toggle(),
    h("span", { class: "wording" }, "More", icon("down")),
    icon("more"),
  );
  const menu = attachMenu(opener, () => {
    const file = session.active;
    if (!file) return [];
    return [
      menuItem("Share…", "A link, or an embed for a wiki", () => commands.run("file.share")),
      menuItem("Compare with another file…", "See what differs, and take it over", async () => {
        const { compareWithAnother } = await import("../flows/compare.ts");
        if (await compareWithAnother(session, file)) showChanges();
      }),
      menuItem("Copy from another file…", "A user or a call table, from any game", async () => {
        await (await import("../flows/copy.ts")).copyFromAnother(session, file);
      }),
      menuItem("Convert to another game or platform…", "Such as Wii U to Switch", async () => {
        await (await import("../flows/convert.ts")).convert(session, file);
      }),
    ];
  });
  return h("div", { class: "more-menu" }, opener, menu.element);
}
