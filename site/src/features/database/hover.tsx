import type { Extension } from "@codemirror/state";
import {
  activateHover,
  closeHoverTooltips,
  EditorView,
  hasHoverTooltips,
  hoverTooltip,
  keymap,
  type Tooltip,
} from "@codemirror/view";
import type { Mark } from "../../model/mark.ts";
import type { Hover } from "../../platform/core/types.ts";
import { classes, toElement } from "../../ui/rendering.ts";

function build({ title, help, rows }: Hover): HTMLElement {
  return toElement(
    <div class="hover-help" role="tooltip">
      <code>{title}</code>
      {help.split("\n").map((paragraph) => (
        <p>{paragraph}</p>
      ))}
      {rows.length > 0 && (
        <table>
          <tbody>
            {rows.map((row) => (
              <tr class={classes(row.active && "active")}>
                <td>
                  <code>{row.value}</code>
                </td>
                <td>
                  <strong>{row.name}</strong>
                  {row.active && <span class="unseen"> (set)</span>} {row.help}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </div>,
  );
}

function helpAt(mark: Mark, offset: number): Promise<Hover | null | undefined> {
  return mark.query((call, key, page) => call("assist.hover", key, page, offset));
}

function tooltipOf(found: Hover): Tooltip {
  return { pos: found.from, end: found.to, create: () => ({ dom: build(found) }) };
}

async function askFor(mark: Mark, offset: number): Promise<Tooltip | null> {
  const found = await helpAt(mark, offset);
  return found && mark.current ? tooltipOf(found) : null;
}

// Help asked for by key is handed over at once. If the view changed while CodeMirror waited for it,
// CodeMirror would start again at the mouse.
let inHand: Hover | undefined;

function closeHelp(view: EditorView): boolean {
  if (!hasHoverTooltips(view.state)) return false;
  view.dispatch({ effects: closeHoverTooltips });
  return true;
}

export function hover(mark: () => Mark): Extension {
  return [
    hoverTooltip((_view, offset) => (inHand ? tooltipOf(inHand) : askFor(mark(), offset)), {
      hideOnChange: true,
    }),
    keymap.of([{ key: "Escape", run: closeHelp }]),
  ];
}

/** Shows and reads out what hovering over the cursor would. Says whether there is any help. */
export async function showHelp(view: EditorView, mark: Mark): Promise<boolean> {
  const { from } = view.state.selection.main;
  const found = await helpAt(mark, from);
  if (!found || !mark.current) return false;
  view.dispatch({ effects: EditorView.announce.of(`${found.title}. ${found.help}`) });
  inHand = found;
  activateHover(view, from, from === found.to ? -1 : 1, {
    until: (transaction) => transaction.docChanged || !!transaction.selection,
  });
  inHand = undefined;
  return true;
}
