import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { fileNameOf } from "../../base/paths.ts";
import { number } from "../../base/wording.ts";
import type { Session } from "../../model/session.ts";
import type { TextDocument } from "../../model/text-document.ts";
import type { ParamInspection, ParamRow } from "../../platform/core/types.ts";
import { Icon } from "../../ui/icons.tsx";
import { classes } from "../../ui/rendering.ts";
import { followLink, goToOrigin, overrideHere } from "./actions.ts";

const ROWS_AT_A_TIME = 200;
const OPEN_UP_TO = 100;
const SHORT_VALUE = 24;

const MARKS = {
  assumed: "It depends on how a list or a map is inherited, which is not known.",
  incomplete: "An ancestor that could not be read may set it otherwise.",
  ignored: "Its class has no such member.",
};

interface TreeContext {
  session: Session;
  document: TextDocument;
  files: ParamInspection["files"];
  isFiltered: boolean;
}

interface Props {
  context: TreeContext;
  rows: ParamRow[];
  keys: string[];
}

/** Effective values as nested lists. What the user has opened stays open when they change. */
export function ValueTree({ context, rows }: Omit<Props, "keys">): VNode {
  return (
    <div class="param-tree">
      {rows.length > 0 ? (
        <Rows context={context} rows={rows} keys={[]} />
      ) : (
        <p class="muted">{context.isFiltered ? "Nothing matches." : "It sets nothing."}</p>
      )}
    </div>
  );
}

function Rows({ context, rows, keys }: Props): VNode {
  const limit = useSignal(ROWS_AT_A_TIME);
  return (
    <ul>
      {rows.slice(0, limit.value).map((row) => {
        const props = { context, row, keys: [...keys, row.key] };
        return row.rows ? (
          <Branch key={row.key} {...props} rows={row.rows} />
        ) : (
          <Leaf key={row.key} {...props} />
        );
      })}
      {rows.length > limit.value && (
        <li>
          <button
            type="button"
            class="param-link"
            onClick={() => {
              limit.value += ROWS_AT_A_TIME;
            }}
          >
            Show more ({number(rows.length - limit.value)} left)
          </button>
        </li>
      )}
    </ul>
  );
}

function Branch({ row, ...props }: Props & { row: ParamRow }): VNode {
  const toggled = useSignal<boolean | undefined>(undefined);
  const [isTop, isSmall] = [props.keys.length === 1, props.rows.length < OPEN_UP_TO];
  const open =
    toggled.value ??
    (props.context.isFiltered ? isTop || isSmall : row.file !== null && isTop && isSmall);
  return (
    <li>
      <button
        type="button"
        class="param-branch"
        aria-expanded={open}
        title={row.type || undefined}
        onClick={() => {
          toggled.value = !open;
        }}
      >
        <Icon name={open ? "down" : "right"} />
        <span class="param-key">{row.key}</span>
        <span class="muted">{number(props.rows.length)}</span>
        {!open && marksOf(row)}
      </button>
      {open && <Rows {...props} />}
    </li>
  );
}

function Leaf({
  context: { session, document, files },
  row,
  keys,
}: Omit<Props, "rows"> & { row: ParamRow }): VNode {
  const { link } = row;
  const name = keys.join(".");
  const file = row.file === null ? undefined : files[row.file];
  const from = row.file === 0 ? "this file" : (file?.name ?? "default");
  const isLong = row.value.length > SHORT_VALUE;
  const value =
    link === undefined ? (
      <code>{row.value || "not known"}</code>
    ) : (
      <button
        type="button"
        class="param-link label"
        title={link}
        onClick={() => followLink(session, document, { reference: link, isParent: false })}
      >
        <code>{fileNameOf(link)}</code>
      </button>
    );
  return (
    <li class={classes("param-row", row.file === 0 && "own")} aria-label={name}>
      <span class="param-key" title={row.type || undefined}>
        {row.key}
      </span>
      {!isLong && value}
      <div class="param-origin">
        {marksOf(row)}
        {file ? (
          <button
            type="button"
            class="param-link label"
            title={file.path}
            aria-label={`${name} is set in ${from}`}
            onClick={() => goToOrigin(session, document, keys)}
          >
            {from}
          </button>
        ) : (
          <span class="muted">{from}</span>
        )}
        {row.file !== 0 && row.value !== "" && (
          <button
            type="button"
            class="param-override"
            aria-label={`Override ${name} here`}
            onClick={() => overrideHere(session, document, keys)}
          >
            Override
          </button>
        )}
      </div>
      {isLong && <div class="param-long">{value}</div>}
    </li>
  );
}

function marksOf(row: ParamRow): ComponentChildren {
  return (["assumed", "incomplete", "ignored"] as const).map(
    (mark) =>
      row[mark] && (
        <span class="param-mark" title={MARKS[mark]}>
          {mark}
        </span>
      ),
  );
}

export function selectRows(rows: ParamRow[], filter: string, withDefaults: boolean): ParamRow[] {
  if (filter === "" && withDefaults) return rows;
  return rows.flatMap((row) => {
    if (!withDefaults && row.file === null) return [];
    const matches = [row.key, row.value].some((text) => text.toLowerCase().includes(filter));
    if (!row.rows) return matches ? [row] : [];
    const inside = selectRows(row.rows, matches ? "" : filter, withDefaults);
    return inside.length > 0 ? [{ ...row, rows: inside }] : [];
  });
}
