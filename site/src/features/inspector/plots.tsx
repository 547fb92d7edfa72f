import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import type { Field } from "../../platform/core/types.ts";

export type Point = [x: number, y: number];

const WIDTH = 260;
const HEIGHT = 76;
const PAD = 7;

export function short(value: number): string {
  return String(Number(value.toPrecision(3)));
}

function Figure({
  label,
  legend,
  children,
}: {
  label: string;
  legend: string[];
  children: ComponentChildren;
}): VNode {
  return (
    <div class="plot">
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={label}>
        {children}
      </svg>
      <div class="legend muted">
        {legend.map((text) => (
          <span class="label">{text}</span>
        ))}
      </div>
    </div>
  );
}

export function RandomPlot({
  random: { least, greatest, mean, chances },
}: {
  random: NonNullable<Field["random"]>;
}): VNode {
  const tallest = Math.max(...chances, Number.MIN_VALUE);
  const step = (WIDTH - 2 * PAD) / chances.length;
  return (
    <Figure
      label={`How likely each value is, from ${short(least)} to ${short(greatest)}. The mean is ${short(mean)}.`}
      legend={[short(least), `mean ${short(mean)}`, short(greatest)]}
    >
      {chances.map((chance, index) => {
        const height = (chance / tallest) * (HEIGHT - 2 * PAD);
        return (
          <rect
            x={PAD + index * step}
            y={HEIGHT - PAD - height}
            width={Math.max(step - 1, step / 2)}
            height={height}
          />
        );
      })}
    </Figure>
  );
}

/** Between values and the plot's units, along one axis. */
class Scale {
  readonly least: number;
  readonly greatest: number;
  readonly #start: number;
  readonly #length: number;

  constructor(values: number[], start: number, end: number) {
    const least = values.reduce((a, b) => Math.min(a, b), values[0] ?? 0);
    const greatest = values.reduce((a, b) => Math.max(a, b), least);
    const spread = least === greatest ? Math.abs(least) || 1 : 0;
    this.least = least - spread;
    this.greatest = greatest + spread;
    this.#start = start;
    this.#length = end - start;
  }

  place(value: number): number {
    return this.#start + ((value - this.least) / (this.greatest - this.least)) * this.#length;
  }

  /** Rounded to about a hundredth of the axis. */
  value(place: number): number {
    const span = this.greatest - this.least;
    const exact = this.least + ((place - this.#start) / this.#length) * span;
    const digits = Math.min(20, Math.max(0, 2 - Math.floor(Math.log10(span))));
    return Number(exact.toFixed(digits));
  }
}

/** Its points can be dragged, though not past their neighbours, nor below 0 unless one is there. */
export function CurvePlot({
  curve,
  move,
}: {
  curve: NonNullable<Field["curve"]>;
  move(points: Point[]): Promise<unknown>;
}): VNode {
  const { property, points } = curve;
  const dragged = useSignal<{ index: number; point: Point } | undefined>(undefined);
  // JSON has no infinity and no NaN.
  const finite = (point: Point): boolean => point.every(Number.isFinite);
  const line = curve.line.filter(finite);
  const all = [...line, ...points.filter(finite)];
  const xs = new Scale(
    all.map(([x]) => x),
    PAD,
    WIDTH - PAD,
  );
  const ys = new Scale(
    all.map(([, y]) => y),
    HEIGHT - PAD,
    PAD,
  );
  const shown = dragged.value ? points.with(dragged.value.index, dragged.value.point) : points;

  function drag(index: number, event: PointerEvent & { currentTarget: SVGCircleElement }): void {
    const box = event.currentTarget.ownerSVGElement?.getBoundingClientRect();
    if (!box || !event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const x = xs.value(((event.clientX - box.left) / box.width) * WIDTH);
    const least = points.some(([, y]) => y < 0) ? Number.NEGATIVE_INFINITY : 0;
    const y = Math.max(least, ys.value(((event.clientY - box.top) / box.height) * HEIGHT));
    const [before = x] = points[index - 1] ?? [];
    const [after = x] = points[index + 1] ?? [];
    dragged.value = { index, point: [x < before ? before : Math.min(x, after), y] };
  }

  async function drop(): Promise<void> {
    if (dragged.value) await move(shown);
    dragged.value = undefined;
  }

  const summary = dragged.value
    ? `(${dragged.value.point.join(", ")})`
    : `${property} → ${short(ys.least)} to ${short(ys.greatest)}`;
  return (
    <Figure
      label={`The value as ${property} changes: ${points.map(([x, y]) => `${y} at ${x}`).join(", ")}`}
      legend={[short(xs.least), summary, short(xs.greatest)]}
    >
      <polyline points={line.map(([x, y]) => `${xs.place(x)},${ys.place(y)}`).join(" ")} />
      {points.every(finite) &&
        shown.map(([x, y], index) => (
          <circle
            cx={xs.place(x)}
            cy={ys.place(y)}
            r={4.5}
            onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
            onPointerMove={(event) => drag(index, event)}
            onPointerUp={drop}
          />
        ))}
    </Figure>
  );
}
