import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useRef } from "preact/hooks";
import { number } from "../../base/wording.ts";
import { Button } from "../../ui/buttons.tsx";

/** Two overhauls have thousands of conflicts, and as many warnings. */
const PAGE_SIZE = 25;

export function Paged<Item>(props: {
  noun: string;
  items: Item[];
  show(items: Item[]): ComponentChildren;
}): VNode {
  const { noun, items } = props;
  const wanted = useSignal(0);
  const top = useRef<HTMLDivElement>(null);
  const last = Math.max(0, Math.ceil(items.length / PAGE_SIZE) - 1);
  const page = Math.min(wanted.value, last);
  const shown = items.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE);
  const turn = (label: string, to: number): VNode => (
    <Button
      look="small"
      label={`${label} ${noun}`}
      disabled={to < 0 || to > last}
      onClick={() => {
        wanted.value = to;
        top.current?.focus({ preventScroll: true });
        top.current?.scrollIntoView();
      }}
    >
      {label}
    </Button>
  );
  return (
    <div ref={top} class="fields paged" tabIndex={-1}>
      {props.show(shown)}
      {last > 0 && (
        <div class="offers">
          {turn("Previous", page - 1)}
          {turn("Next", page + 1)}
          <span class="muted">
            {number(page * PAGE_SIZE + 1)} to {number(page * PAGE_SIZE + shown.length)} of{" "}
            {number(items.length)}
          </span>
        </div>
      )}
    </div>
  );
}
