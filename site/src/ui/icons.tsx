import type { VNode } from "preact";

const CIRCLE = "M8 1.75a6.25 6.25 0 1 0 0 12.5a6.25 6.25 0 1 0 0-12.5";

/** Strokes on a 16 by 16 grid. */
const PATHS = {
  close: "M4.5 4.5l7 7m0-7l-7 7",
  up: "M4.5 10L8 6.5l3.5 3.5",
  down: "M4.5 6.5L8 10l3.5-3.5",
  right: "M6.5 4.5L10 8l-3.5 3.5",
  menu: "M2.5 4h11M2.5 8h11M2.5 12h11",
  more: "M3 8h.5M7.75 8h.5M12.5 8h.5",
  back: "M13 8H3m4-4L3 8l4 4",
  forward: "M3 8h10M9 4l4 4l-4 4",
  plus: "M8 3v10M3 8h10",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 1 0 0-9M10.3 10.3l3.2 3.2",
  undo: "M5.5 3l-3 3l3 3M2.5 6h7a3.5 3.5 0 0 1 0 7h-3",
  redo: "M10.5 3l3 3l-3 3M13.5 6h-7a3.5 3.5 0 0 0 0 7h3",
  panel: "M2 3h12v10H2zM10 3v10",
  sliders: "M2.5 5h11M2.5 11h11M6 3v4M10 9v4",
  blank: "M4 2h5l3 3v9H4zM9 2v3h3",
  file: "M4 2h5l3 3v9H4zM6.25 8h3.5M6.25 10.75h3.5",
  folder: "M2 3.5h4l1.5 2H14v7H2z",
  pack: "M2.5 3h11v3h-11zM3.5 6v7h9V6M6.5 8.5h3",
  user: "M8 2.5a2.5 2.5 0 1 0 0 5a2.5 2.5 0 1 0 0-5M3 13.5c0-5 10-5 10 0",
  slot: "M2.5 4.5h11v7h-11zM6 4.5v7",
  action: "M2.5 8h9M8.5 5l3 3l-3 3M13.5 4v8",
  trigger: "M9 2L4 9h4l-1 5l5-7H8z",
  asset: "M5 3.5v9L12.5 8z",
  container: "M2.5 8h4M13.5 4h-7v8h7M6.5 8h7",
  ELink: "M8 2l1.6 4.4L14 8l-4.4 1.6L8 14l-1.6-4.4L2 8l4.4-1.6z",
  SLink: "M2.5 6v4H5l3.5 3V3L5 6zM11.5 5.5a3.5 3.5 0 0 1 0 5",
  error: `${CIRCLE}M6 6l4 4m0-4l-4 4`,
  hint: `${CIRCLE}M8 7.5V11M8 5v.1`,
  warning: "M8 2.25l6.25 11H1.75zM8 6.5v3M8 11.4v.1",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg viewBox="0 0 16 16" class={`icon icon-${name}`} aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
