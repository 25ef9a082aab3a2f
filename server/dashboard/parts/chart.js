import { fill, h } from "../dom.js";
// @ts-types="uplot"
import uPlot from "../uplot.js";

/**
 * @typedef {object} ChartOptions
 * @property {string} colour The name of a CSS variable.
 * @property {(x: number) => string} xLabel
 * @property {(y: number) => string} yLabel
 * @property {number[]} xSteps
 * @property {(x: number, y: number) => string} describe The caption for a point.
 * @property {string} emptyText
 * @property {AbortSignal} signal Aborting it destroys the chart.
 */

const HEIGHT = 210;

/**
 * An area chart of one series, which follows its box and the colour scheme.
 * @param {ChartOptions} options
 */
export function chart({ colour, xLabel, yLabel, xSteps, describe, emptyText, signal }) {
  const caption = h("figcaption");
  const box = h("div.plot", { role: "img", "aria-label": emptyText });
  /** @param {string} name */
  const style = (name) => getComputedStyle(document.documentElement).getPropertyValue(name);
  /** @type {(label: (value: number) => string, more: uPlot.Axis) => uPlot.Axis} */
  const axis = (label, more) => ({
    stroke: () => style("--muted"),
    font: `12px ${style("--sans")}`,
    ticks: { show: false },
    values: (_, values) => values.map(label),
    ...more,
  });

  /** @param {uPlot} plot */
  function showPoint({ cursor, data: [xs, ys] }) {
    const index = cursor.idx ?? xs.length - 1;
    fill(caption, box.ariaLabel = xs.length > 1 ? describe(xs[index], ys[index] ?? 0) : emptyText);
  }

  const plot = new uPlot(
    {
      width: 0,
      height: HEIGHT,
      padding: [10, 24, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { x: false }, points: { size: 8, fill: () => style(colour) } },
      scales: { x: { time: false }, y: { range: (_, _least, most) => [0, 1.08 * Math.max(most, 1)] } },
      axes: [
        axis(xLabel, { grid: { show: false }, size: 28, space: 80, incrs: xSteps }),
        axis(yLabel, { grid: { stroke: () => style("--line"), width: 1 }, size: 52, space: 40, incrs: WHOLE_STEPS }),
      ],
      series: [{}, {
        stroke: () => style(colour),
        fill: () => `${style(colour)}22`,
        width: 2,
        points: { show: false },
      }],
      hooks: { setCursor: [showPoint], setData: [showPoint] },
    },
    [[], []],
    box,
  );

  const sizes = new ResizeObserver(() => plot.setSize({ width: box.clientWidth, height: HEIGHT }));
  sizes.observe(box);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => plot.redraw(), { signal });
  signal.addEventListener("abort", () => (sizes.disconnect(), plot.destroy()));

  return {
    node: h("figure.chart", caption, box),
    /** @param {number[][]} points Pairs of x and y. */
    show(points) {
      box.classList.toggle("is-empty", points.length < 2);
      plot.setData([points.map(([x]) => x), points.map(([, y]) => y)]);
    },
  };
}

/** 1, 2, 5, 10, 20 and so on. */
export const WHOLE_STEPS = Array.from({ length: 30 }, (_, step) => [1, 2, 5][step % 3] * 10 ** Math.floor(step / 3));
