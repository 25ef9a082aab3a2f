// The harvest curves as an SVG picture, one panel for each seed set. It holds no crawled or typed text.
import type { StrategyName } from "../../core/config/options.ts";
import type { Result, StrategyResults } from "../../ml/replay/compare_strategies.ts";
import { number } from "./format.ts";
import { topOf } from "./harvest_chart.ts";

const PLOT = { width: 260, height: 240 };
const MARGIN = { left: 56, top: 64, right: 20, bottom: 84 };
const TICKS = 4;
const MOST_POINTS = 200;

/** Okabe and Ito's colours, which colour-blind readers can tell apart. */
const COLOURS: Record<StrategyName, string> = {
  "learned": "#009e73",
  "best-first": "#0072b2",
  "shark": "#cc79a7",
  "pagerank": "#e69f00",
  "hits": "#56b4e9",
  "breadth-first": "#555555",
};

/** The harvest curves as an SVG document. */
export function curvesAsSvg({ seedSets, mean }: StrategyResults): string {
  const step = MARGIN.left + PLOT.width;
  const width = seedSets.length * step + MARGIN.right;
  const height = MARGIN.top + PLOT.height + MARGIN.bottom;
  const top = topOf(seedSets.flatMap(({ results }) => results), TICKS);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="12">`,
    "<title>Harvest curves</title>",
    `<rect width="${width}" height="${height}" fill="white"/>`,
    `<text x="${MARGIN.left}" y="26" font-size="16" font-weight="bold">Relevant pages found</text>`,
    ...seedSets.map(({ name, results }, i) => at(MARGIN.left + i * step, MARGIN.top, panelOf(name, results, top))),
    ...mean.map(({ strategy }, i) =>
      at(MARGIN.left + i * 130, height - 18, [
        `<path d="M0 -4h22" stroke="${COLOURS[strategy]}" stroke-width="3"/>`,
        text(28, 0, "start", strategy),
      ])
    ),
    "</svg>\n",
  ].join("\n");
}

function panelOf(name: string, results: Result[], top: number): string[] {
  const { width, height } = PLOT;
  const budget = results[0].curve.length;
  const stride = Math.ceil(budget / MOST_POINTS);
  const xOf = (pages: number): number => width * pages / budget;
  const yOf = (found: number): number => height * (1 - found / top);
  const axes = Array.from({ length: TICKS + 1 }, (_, tick) => {
    const found = top * tick / TICKS;
    const pages = Math.round(budget * tick / TICKS);
    return `<path d="M0 ${yOf(found)}h${width}" stroke="${tick ? "#e4e4e4" : "#888888"}"/>` +
      text(-8, yOf(found) + 4, "end", number(found)) + text(xOf(pages), height + 18, "middle", number(pages));
  });
  const lines = results.toReversed().map(({ strategy, curve }) => {
    const points = [0, ...curve].flatMap((found, pages) =>
      pages % stride && pages < budget ? [] : `${xOf(pages).toFixed(1)},${yOf(found).toFixed(1)}`
    );
    return `<polyline points="${points.join(" ")}" fill="none" stroke="${COLOURS[strategy]}" stroke-width="2"/>`;
  });
  return [
    text(0, -14, "start", `Seeds: ${name}`),
    text(width / 2, height + 38, "middle", "pages fetched"),
    ...axes,
    ...lines,
  ];
}

function text(x: number, y: number, anchor: string, words: string): string {
  return `<text x="${x.toFixed(1)}" y="${y.toFixed(1)}" text-anchor="${anchor}">${words}</text>`;
}

function at(x: number, y: number, parts: string[]): string {
  return [`<g transform="translate(${x} ${y})">`, ...parts, "</g>"].join("\n");
}
