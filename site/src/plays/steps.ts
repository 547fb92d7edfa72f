import type { PlayedParam, Remark, Step } from "../../../wasm/src/plays.ts";
import { button, type Child, h } from "../ui/dom.ts";
import { sentence } from "../ui/wording.ts";

export interface StepActions {
  goTo(line: number): void;
  assumesLoop(asset: string): boolean;
  assumeLoop(asset: string, loops: boolean): void;
}

export function percent(chance: number): string {
  return `${Number((100 * chance).toPrecision(3))}%`;
}

function approximate(): HTMLElement {
  const title = "This rests on inference: the game’s code for it is not known";
  return h("span", { class: "plays-tag", title }, "approximate");
}

export function remarkLines(remarks: Remark[]): HTMLElement[] {
  return remarks.map((one) =>
    h("p", { class: "muted" }, sentence(one.text), " ", one.approximate && approximate()),
  );
}

/** The call tables that an event goes through, as nested lists. */
export function stepTree(steps: Step[], id: string, actions: StepActions): HTMLElement {
  const root = h("ul", { class: "plays-steps" });
  const lists = [root];
  for (const [index, step] of steps.entries()) {
    const list = lists[step.depth];
    if (!list) continue;
    lists.length = step.depth + 1;
    const item = h(
      "li",
      { class: `plays-${step.plays}` },
      ...stepParts(step, `${id}-${index}`, actions),
    );
    list.append(item);
    if (step.asset === undefined && step.plays !== "no") lists.push(item.appendChild(h("ul")));
  }
  return root;
}

function stepParts(step: Step, id: string, actions: StepActions): Child[] {
  const played = step.plays !== "no";
  const isAsset = step.asset !== undefined;
  return [
    step.condition !== "" && h("p", { class: "plays-condition" }, conditionText(step.condition)),
    h(
      "p",
      { class: "plays-step" },
      button(
        { class: "link", "data-key": id, title: `Go to line ${step.line}` },
        () => actions.goTo(step.line),
        step.key || "(no key)",
      ),
      isAsset ? h("code", {}, step.asset || "no asset") : h("span", { class: "muted" }, step.type),
      !played && h("span", { class: "plays-tag" }, "not played"),
      played && isAsset && h("strong", {}, percent(step.chance)),
      step.observed && step.depth === 0 && h("span", { class: "plays-tag" }, "needs observing"),
    ),
    ...remarkLines(step.remarks),
    ...(played && isAsset ? assetParts(step, id, actions) : []),
  ];
}

function conditionText(condition: string): string {
  return condition === "otherwise" || condition === "in no cell" ? condition : `if ${condition}`;
}

function assetParts(
  { asset, gain, params = [], loops }: Step,
  id: string,
  actions: StepActions,
): Child[] {
  const rows: PlayedParam[] =
    gain === undefined
      ? params
      : [{ name: "Gain", text: gain.toFixed(2), approximate: true, overwritten: false }, ...params];
  const forced = loops && !!asset && !actions.assumesLoop(asset);
  const box = h("input", {
    type: "checkbox",
    checked: loops,
    disabled: forced,
    "data-key": `${id}-loops`,
  });
  box.addEventListener("change", () => actions.assumeLoop(asset ?? "", box.checked));
  const title = "Whether it loops is a fact of the effect or sound, which this file does not hold";
  return [
    rows.length > 0 && h("dl", {}, ...rows.flatMap(paramRow)),
    !!asset && h("label", { class: "muted", title }, box, "Assume that it loops"),
  ];
}

function paramRow(param: PlayedParam): HTMLElement[] {
  return [
    h("dt", {}, param.name),
    h(
      "dd",
      {},
      `${param.text} `,
      param.overwritten && h("span", { class: "plays-tag" }, "from the trigger"),
      param.approximate && approximate(),
    ),
  ];
}
