import { useSignal } from "@preact/signals";
import { type ComponentChildren, Fragment, type VNode } from "preact";
import { number } from "../../base/wording.ts";
import type { Cause } from "../../platform/core/types.ts";
import { Button } from "../buttons.tsx";
import { classes } from "../rendering.ts";
import type { Settings } from "./settings.ts";
import { percent, Remarks, StepTree } from "./steps.tsx";

const PAGE_SIZE = 150;
const ASSETS_NAMED = 3;

const HEADINGS: Record<Cause["kind"], string> = {
  action: "During actions",
  property: "When a property changes",
  always: "Always",
  key: "Keys that the game can ask for",
};

export interface PlaysContext {
  settings: Settings;
  goTo(line: number): void;
}

/** The keys and triggers. Each unfolds into its call tables, which are built only then. */
export function Causes({ causes, ...context }: PlaysContext & { causes: Cause[] }): VNode {
  const limit = useSignal(PAGE_SIZE);
  function group(title: string, members: Cause[]): ComponentChildren {
    const frames = framesOf(members);
    const rows = members.map((cause, index) => {
      const id = `${cause.kind} ${title} ${index}`;
      return <CauseRow key={id} id={id} cause={cause} frames={frames} {...context} />;
    });
    if (members[0]?.kind !== "action") return rows;
    return (
      <div key={title} class="plays-action">
        <strong>{title}</strong>
        <div class="plays-axis" aria-hidden>
          {["frame 0", frames / 2, frames, "end"].map((label) => (
            <span>{label}</span>
          ))}
        </div>
        {rows}
      </div>
    );
  }
  const sections = Object.entries(HEADINGS).map(([kind, heading]) => {
    const some = causes.filter((cause) => cause.kind === kind);
    const rest = some.length - limit.value;
    return (
      some.length > 0 && (
        <Fragment key={kind}>
          <p class="caption">{heading}</p>
          {[...Map.groupBy(some.slice(0, limit.value), ({ title }) => title)].map(
            ([title, members]) => group(title, members),
          )}
          {rest > 0 && (
            <Button
              look="small"
              onClick={() => {
                limit.value = Number.POSITIVE_INFINITY;
              }}
            >
              Show {number(rest)} more
            </Button>
          )}
        </Fragment>
      )
    );
  });
  return (
    <div class="plays-causes">
      <div>{sections}</div>
    </div>
  );
}

function CauseRow({
  id,
  cause,
  frames,
  ...context
}: PlaysContext & { id: string; cause: Cause; frames: number }): VNode {
  const { unfolded } = context.settings;
  const open = useSignal(unfolded.has(id));
  const isKey = cause.kind === "key";
  const verdict = { yes: "fires", no: "does not fire", maybe: "" }[cause.fires];
  return (
    <details
      class={`plays-cause plays-${cause.fires}`}
      open={open.value}
      onToggle={(event) => {
        open.value = event.currentTarget.open;
        unfolded[open.value ? "add" : "delete"](id);
      }}
    >
      <summary>
        <span class="plays-name">{isKey ? cause.title : cause.steps[0]?.key}</span>{" "}
        {!isKey && <span class="muted">{cause.when}</span>}{" "}
        {verdict && cause.kind !== "always" && <span class="plays-tag verdict">{verdict}</span>}
        {cause.kind === "action" && <Track cause={cause} frames={frames} />}
        <span class="plays-assets">{assetsOf(cause)}</span>
      </summary>
      {open.value && (
        <div>
          {!isKey && (
            <button type="button" class="link" onClick={() => context.goTo(cause.line)}>
              Go to the trigger
            </button>
          )}
          <Remarks remarks={cause.remarks} />
          <StepTree steps={cause.steps} {...context} />
        </div>
      )}
    </details>
  );
}

/** Where a trigger fires, and for how long its event may last. Its text says the same. */
function Track({
  cause: { moment, start = 0, end },
  frames,
}: {
  cause: Cause;
  frames: number;
}): VNode {
  const span = {
    left: `${(100 * start) / frames}%`,
    right: `${100 - (100 * (end ?? frames)) / frames}%`,
  };
  return (
    <span class="plays-track">
      {moment !== "never" && (
        <span
          class={classes("plays-mark", moment, end === undefined && "open")}
          style={moment === "frames" ? span : {}}
        />
      )}
    </span>
  );
}

/** The frames that an action's timeline spans: a little more than its triggers name. */
function framesOf(causes: Cause[]): number {
  const last = causes.reduce((most, { start = 0, end = 0 }) => Math.max(most, start, end), 0);
  const step = 10 ** Math.max(1, Math.floor(Math.log10(last + 1)));
  return (Math.floor(last / step) + 1) * step;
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
