import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { sentence } from "../../base/wording.ts";
import type { Remark, Step } from "../../platform/core/types.ts";
import { classes } from "../rendering.ts";
import type { PlaysContext } from "./causes.tsx";
import type { Settings } from "./settings.ts";

export function percent(chance: number): string {
  return `${Number((100 * chance).toPrecision(3))}%`;
}

function Approximate(): VNode {
  return (
    <span class="plays-tag" title="This rests on inference: the game’s code for it is not known">
      approximate
    </span>
  );
}

export function Remarks({ remarks }: { remarks: Remark[] }): VNode {
  return (
    <>
      {remarks.map((one) => (
        <p class="muted">
          {sentence(one.text)} {one.approximate && <Approximate />}
        </p>
      ))}
    </>
  );
}

/** The call tables that an event goes through, as nested lists. Each is followed by those in it. */
export function StepTree({ steps, ...context }: PlaysContext & { steps: Step[] }): VNode {
  const depth = steps[0]?.depth ?? 0;
  const starts = steps.flatMap((step, index) => (step.depth === depth ? [index] : []));
  return (
    <ul class={classes(depth === 0 && "plays-steps")}>
      {starts.map((start, at) => {
        const [step, ...inner] = steps.slice(start, starts[at + 1]);
        return (
          step && (
            <li class={`plays-${step.plays}`}>
              <StepParts step={step} {...context} />
              {inner.length > 0 && step.plays !== "no" && <StepTree steps={inner} {...context} />}
            </li>
          )
        );
      })}
    </ul>
  );
}

function StepParts({ step, settings, goTo }: PlaysContext & { step: Step }): VNode {
  const { condition, asset } = step;
  const played = step.plays !== "no";
  return (
    <>
      {condition && (
        <p class="plays-condition">
          {condition === "otherwise" || condition === "in no cell" ? condition : `if ${condition}`}
        </p>
      )}
      <p class="plays-step">
        <button
          type="button"
          class="link"
          title={`Go to line ${step.line}`}
          onClick={() => goTo(step.line)}
        >
          {step.key || "(no key)"}
        </button>
        {asset === undefined ? (
          <span class="muted">{step.type}</span>
        ) : (
          <code>{asset || "no asset"}</code>
        )}
        {!played && <span class="plays-tag">not played</span>}
        {played && asset !== undefined && <strong>{percent(step.chance)}</strong>}
        {step.observed && step.depth === 0 && <span class="plays-tag">needs observing</span>}
      </p>
      <Remarks remarks={step.remarks} />
      {played && asset !== undefined && <AssetParts step={step} settings={settings} />}
    </>
  );
}

function AssetParts({
  step: { asset = "", gain, params = [], loops },
  settings,
}: {
  step: Step;
  settings: Settings;
}): VNode {
  const rows =
    gain === undefined
      ? params
      : [{ name: "Gain", text: gain.toFixed(2), approximate: true, overwritten: false }, ...params];
  // The answer lags behind the tick, so whether it loops by itself is taken only from a new one.
  const isForced = useMemo(() => loops && !settings.loops.has(asset), [params]);
  settings.changes.read();
  function assume(checked: boolean): void {
    settings.loops[checked ? "add" : "delete"](asset);
    settings.changes.raise();
  }
  return (
    <>
      {rows.length > 0 && (
        <dl>
          {rows.map(({ name, text, overwritten, approximate }) => (
            <>
              <dt>{name}</dt>
              <dd>
                {text} {overwritten && <span class="plays-tag">from the trigger</span>}
                {approximate && <Approximate />}
              </dd>
            </>
          ))}
        </dl>
      )}
      {asset && (
        <label
          class="muted"
          title="Whether it loops is a fact of the effect or sound, which this file does not hold"
        >
          <input
            type="checkbox"
            checked={isForced || settings.loops.has(asset)}
            disabled={isForced}
            onChange={(event) => assume(event.currentTarget.checked)}
          />
          Assume that it loops
        </label>
      )}
    </>
  );
}
