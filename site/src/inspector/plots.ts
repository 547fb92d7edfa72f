import type { Field } from "../core/services/assist.ts";
import { h } from "../ui/dom.ts";

type Point = [x: number, y: number];

const SVG = "http://www.w3.org/2000/svg";
const WIDTH = 260;
const HEIGHT = 76;
const PAD = 7;

function shape(tag: string, attributes: Record<string, string | number>): SVGElement {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

export function short(value: number): string {
  return String(Number(value.toPrecision(3)));
}

function frame(label: string): SVGElement {
  return shape("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label });
}

function figure(plot: SVGElement, ...legend: string[]): HTMLElement {
  const labels = legend.map((text) => h("span", { class: "label" }, text));
  return h("div", { class: "plot" }, plot, h("div", { class: "legend muted" }, ...labels));
}

export function randomPlot(random: NonNullable<Field["random"]>): HTMLElement {
  const { least, greatest, mean, chances } = random;
  const plot = frame(
    `How likely each value is, from ${short(least)} to ${short(greatest)}. The mean is ${short(mean)}.`,
  );
  const tallest = Math.max(...chances, Number.MIN_VALUE);
  const step = (WIDTH - 2 * PAD) / chances.length;
  for (const [index, chance] of chances.entries()) {
    const height = (chance / tallest) * (HEIGHT - 2 * PAD);
    const width = Math.max(step - 1, step / 2);
    plot.append(shape("rect", { x: PAD + index * step, y: HEIGHT - PAD - height, width, height }));
  }
  return figure(plot, short(least), `mean ${short(mean)}`, short(greatest));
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

/** Its points can be dragged, though not past their neighbours. */
export function curvePlot(
  curve: NonNullable<Field["curve"]>,
  move: (points: Point[]) => void,
): HTMLElement {
  const { property, points } = curve;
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
  const spoken = points.map(([x, y]) => `${y} at ${x}`).join(", ");
  const plot = frame(`The value as ${property} changes: ${spoken}`);
  const corners = line.map(([x, y]) => `${xs.place(x)},${ys.place(y)}`);
  plot.append(shape("polyline", { points: corners.join(" ") }));
  const summary = `${property} → ${short(ys.least)} to ${short(ys.greatest)}`;
  const element = figure(plot, short(xs.least), summary, short(xs.greatest));
  const readout = element.querySelector(".legend > :nth-child(2)");

  for (const [index, point] of points.every(finite) ? points.entries() : []) {
    const handle = shape("circle", { cx: xs.place(point[0]), cy: ys.place(point[1]), r: 4.5 });
    let dragged: Point | undefined;
    handle.addEventListener("pointerdown", (event) => handle.setPointerCapture(event.pointerId));
    handle.addEventListener("pointermove", (event) => {
      if (!handle.hasPointerCapture(event.pointerId)) return;
      const box = plot.getBoundingClientRect();
      const x = xs.value(((event.clientX - box.left) / box.width) * WIDTH);
      const y = ys.value(((event.clientY - box.top) / box.height) * HEIGHT);
      const [before = x] = points[index - 1] ?? [];
      const [after = x] = points[index + 1] ?? [];
      dragged = [x < before ? before : Math.min(x, after), y];
      handle.setAttribute("cx", String(xs.place(dragged[0])));
      handle.setAttribute("cy", String(ys.place(y)));
      if (readout) readout.textContent = `(${dragged.join(", ")})`;
    });
    handle.addEventListener("pointerup", () => dragged && move(points.with(index, dragged)));
    plot.append(handle);
  }
  return element;
}
