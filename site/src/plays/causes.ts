import type { Cause } from "../../../wasm/src/plays.ts";
import { button, type Child, h } from "../ui/dom.ts";
import { number } from "../ui/wording.ts";
import type { PlaysHost } from "./host.ts";
import type { Settings } from "./settings.ts";
import { percent, remarkLines, type StepActions, stepTree } from "./steps.ts";
import { axis, framesOf, track } from "./timeline.ts";

const PAGE_SIZE = 150;
const ASSETS_NAMED = 3;
const HEADINGS: Record<Cause["kind"], string> = {
  action: "During actions",
  property: "When a property changes",
  always: "Always",
  key: "Keys that the game can ask for",
};

/** The keys and triggers. Each unfolds into its call tables, which are built only then. */
export function createCauseList(
  host: PlaysHost,
  changed: () => void,
): { element: HTMLElement; show(causes: Cause[], settings: Settings): void } {
  const element = h("div", { class: "plays-causes" });
  let limit = PAGE_SIZE;

  function row(cause: Cause, key: string, settings: Settings, frames: number): HTMLElement {
    const actions: StepActions = {
      goTo: host.goTo,
      assumesLoop: (asset) => settings.loops.has(asset),
      assumeLoop(asset, loops) {
        settings.loops[loops ? "add" : "delete"](asset);
        changed();
      },
    };
    const details = h(
      "details",
      { class: `plays-cause plays-${cause.fires}`, open: settings.unfolded.has(key) },
      h("summary", { "data-key": key }, ...heading(cause, frames)),
    );
    const fill = (): void => {
      if (!details.open || details.childElementCount > 1) return;
      const goTo = () => host.goTo(cause.line);
      details.append(
        h(
          "div",
          {},
          cause.kind !== "key" && button({ class: "link" }, goTo, "Go to the trigger"),
          ...remarkLines(cause.remarks),
          stepTree(cause.steps, key, actions),
        ),
      );
    };
    details.addEventListener("toggle", () => {
      settings.unfolded[details.open ? "add" : "delete"](key);
      fill();
    });
    fill();
    return details;
  }

  function group(title: string, causes: Cause[], settings: Settings): Child[] {
    const timed = causes[0]?.kind === "action";
    const frames = framesOf(causes);
    const rows = causes.map((cause, index) =>
      row(cause, `${cause.kind} ${title} ${index}`, settings, frames),
    );
    return timed
      ? [h("div", { class: "plays-action" }, h("strong", {}, title), axis(frames), ...rows)]
      : rows;
  }

  function section(
    heading: string,
    causes: Cause[],
    settings: Settings,
    more: () => void,
  ): Child[] {
    if (causes.length === 0) return [];
    const groups = Map.groupBy(causes.slice(0, limit), (cause) => cause.title);
    const rest = causes.length - limit;
    return [
      h("p", { class: "caption" }, heading),
      ...[...groups].flatMap(([title, members]) => group(title, members, settings)),
      rest > 0 && button({ class: "button small" }, more, `Show ${number(rest)} more`),
    ];
  }

  function show(causes: Cause[], settings: Settings): void {
    if (causes.length === 0) limit = PAGE_SIZE;
    const more = (): void => {
      limit = Number.POSITIVE_INFINITY;
      show(causes, settings);
    };
    const focused = element.querySelector<HTMLElement>(":focus")?.dataset.key;
    const sections = Object.entries(HEADINGS).flatMap(([kind, heading]) =>
      section(
        heading,
        causes.filter((cause) => cause.kind === kind),
        settings,
        more,
      ),
    );
    element.replaceChildren(h("div", {}, ...sections));
    if (!focused) return;
    const keyed = [...element.querySelectorAll<HTMLElement>("[data-key]")];
    keyed.find((one) => one.dataset.key === focused)?.focus();
  }

  return { element, show };
}

function heading(cause: Cause, frames: number): Child[] {
  const isKey = cause.kind === "key";
  const verdict = { yes: "fires", no: "does not fire", maybe: "" }[cause.fires];
  return [
    h("span", { class: "plays-name" }, isKey ? cause.title : (cause.steps[0]?.key ?? "")),
    " ",
    !isKey && h("span", { class: "muted" }, cause.when),
    " ",
    verdict !== "" && cause.kind !== "always" && h("span", { class: "plays-tag verdict" }, verdict),
    cause.kind === "action" && track(cause, frames),
    h("span", { class: "plays-assets" }, assetsOf(cause)),
  ];
}

function assetsOf({ assets }: Cause): string {
  const named = assets.slice(0, ASSETS_NAMED).map(({ asset, ways, chance, approximate }) => {
    const share = ` ${approximate ? "about " : ""}${percent(chance)}`;
    return `${asset || "no asset"}${chance < 1 || ways > 1 ? share : ""}`;
  });
  const rest = assets.length - ASSETS_NAMED;
  const listed = named.join(", ");
  return rest > 0 ? `${listed} and ${number(rest)} more` : listed || "nothing";
}
