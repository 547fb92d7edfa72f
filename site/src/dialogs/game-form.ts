import type { Game, Platform } from "../core/types.ts";
import { h } from "../ui/dom.ts";

export interface Targets {
  games: Game[];
  platforms: Platform[];
}

export function gameForm(
  { games, platforms }: Targets,
  action: string,
  answer: (target: { game: string; platform: string }) => void,
): HTMLElement {
  const game = select(games);
  const platform = select(platforms);
  const form = h(
    "form",
    { class: "game-form" },
    h("label", {}, "Game", game),
    h("label", {}, "Platform", platform),
    h("button", { class: "button" }, action),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    answer({ game: game.value, platform: platform.value });
  });
  return form;
}

function select(options: (Game | Platform)[]): HTMLSelectElement {
  return h(
    "select",
    { required: true },
    h("option", { value: "" }, "Choose…"),
    ...options.map(({ id, title }) => h("option", { value: id }, title)),
  );
}
