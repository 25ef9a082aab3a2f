// The harvest curves as characters.
import type { StrategyName } from "../../core/config/options.ts";
import type { Result } from "../../ml/replay/compare_strategies.ts";
import { number } from "./format.ts";
import { styled } from "./terminal.ts";

const WIDTH = 64;
const HEIGHT = 16;

/** Marks differ too, for terminals and files without colour. */
const MARKERS = {
  "learned": ["●", "green"],
  "best-first": ["+", "blue"],
  "shark": ["^", "magenta"],
  "pagerank": ["o", "yellow"],
  "hits": ["x", "cyan"],
  "breadth-first": ["·", "gray"],
} as const satisfies Record<StrategyName, unknown>;

/** The top of the y axis: the least positive multiple of `parts` that no curve passes. */
export function topOf(results: Result[], parts: number): number {
  return parts * Math.ceil(Math.max(1, ...results.map(({ curve }) => curve.at(-1)!)) / parts);
}

/** The lines of a chart of the harvest curves. */
export function chartOf(results: Result[]): string[] {
  const ranked = results.toSorted((a, b) => b.curve.at(-1)! - a.curve.at(-1)!);
  const budget = results[0].curve.length;
  const top = topOf(results, 4);
  const margin = number(top).length + 2;
  const grid = Array.from({ length: HEIGHT + 1 }, () => Array<string>(WIDTH).fill(" "));
  const markOf = ({ strategy }: Result): string => styled(MARKERS[strategy][1], MARKERS[strategy][0]);
  for (let x = 0; x < WIDTH; x++) {
    const page = Math.ceil((x + 1) * budget / WIDTH) - 1;
    // Curves that share a cell take turns, so that none hides another.
    const cells = Map.groupBy(ranked, ({ curve }) => Math.round(HEIGHT * (1 - curve[page] / top)));
    for (const [y, overlapping] of cells) grid[y][x] = markOf(overlapping[x % overlapping.length]);
  }
  const legend = ranked.map((result) => `   ${markOf(result)} ${result.strategy}`);
  const rows = grid.map((cells, y) => {
    const axis = y % (HEIGHT / 4) ? "│" : `${number(top * (1 - y / HEIGHT))} ┤`;
    return `${axis.padStart(margin + 2)}${cells.join("")}${legend[y] ?? ""}`.trimEnd();
  });
  const indent = " ".repeat(margin + 1);
  const scale = `0${"pages fetched".padStart(WIDTH / 2 + 6)}${number(budget).padStart(WIDTH / 2 - 6)}`;
  return [...rows, `${indent}└${"─".repeat(WIDTH)}`, indent + scale];
}
