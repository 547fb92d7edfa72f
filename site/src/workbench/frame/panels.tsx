import type { VNode } from "preact";
import type { Session } from "../../model/session.ts";
import { Icon } from "../../ui/icons.tsx";
import { classes } from "../../ui/rendering.ts";
import { panes } from "../panes.ts";
import { registry } from "../registry.ts";

export function SidePanels({ session }: { session: Session }): VNode | null {
  const offered = registry.sidePanels.filter((panel) => panel.applies());
  const shown = offered.find(({ id }) => id === panes.side.value) ?? offered[0];
  if (!shown || !panes.sideOpen.value) return null;

  function onKey(event: KeyboardEvent): void {
    const at = offered.findIndex(({ id }) => id === shown?.id);
    const moves: Record<string, number> = {
      ArrowRight: at + 1,
      ArrowLeft: at - 1,
      Home: 0,
      End: -1,
    };
    const next = moves[event.key];
    const panel = next === undefined ? undefined : offered.at(next % offered.length);
    if (!panel || event.altKey) return;
    event.preventDefault();
    panes.showSide(panel.id);
  }

  return (
    <section class={classes("side-tabs", shown.wide && "wide")} aria-label="Side panel">
      <div class="side-strip" role="tablist" aria-label="Side panel" onKeyDown={onKey}>
        {offered.map(({ id, title }) => (
          <button
            key={id}
            type="button"
            id={`side-tab-${id}`}
            role="tab"
            aria-selected={id === shown.id}
            aria-controls="side-panel"
            tabIndex={id === shown.id ? 0 : -1}
            onClick={() => {
              panes.side.value = id;
            }}
          >
            {title}
          </button>
        ))}
      </div>
      <div
        key={shown.id}
        id="side-panel"
        role="tabpanel"
        aria-labelledby={`side-tab-${shown.id}`}
        tabIndex={0}
      >
        <shown.Body session={session} />
      </div>
    </section>
  );
}

/** One at most is open. */
export function BottomPanels({ session }: { session: Session }): VNode {
  const offered = registry.bottomPanels.filter((panel) => panel.applies());
  const chosen = panes.bottom.value;
  const open = chosen && (offered.find(({ id }) => id === chosen) ?? offered[0])?.id;
  const columns = `${"minmax(0, max-content) ".repeat(Math.max(0, offered.length - 1))}minmax(64px, 1fr)`;
  return (
    <div class="bottom-panels" style={{ gridTemplateColumns: columns }}>
      {offered.map(({ id, title, Tally, Body }) => (
        <section key={id} aria-label={title}>
          <div class="panel-bar">
            <button
              type="button"
              id={`bottom-${id}`}
              class="panel-toggle"
              aria-expanded={id === open}
              onClick={() => {
                panes.bottom.value = id === open ? undefined : id;
              }}
            >
              <Icon name="down" />
              {title}
            </button>
            <Tally session={session} />
          </div>
          <div class={`panel-body ${id}-body`} hidden={id !== open}>
            <Body session={session} />
          </div>
        </section>
      ))}
    </div>
  );
}
