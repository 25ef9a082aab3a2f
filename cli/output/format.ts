// Figures as people read them.

/** A rounded number with thousands separators. */
export function number(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** A number with its noun, such as `2 pages`. */
export function counted(count: number, noun: string): string {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** A share from 0 to 1 as whole percent. */
export function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

/** A size in decimal units, such as `1.5 MB`. */
export function bytes(count: number): string {
  const step = Math.min(Math.floor(Math.log10(Math.max(count, 1)) / 3), 4);
  return `${(count / 1000 ** step).toFixed(step ? 1 : 0)} ${["B", "kB", "MB", "GB", "TB"][step]}`;
}

/** A rate, such as `2.5 pages/s`. */
export function speed(pagesPerSecond: number): string {
  return `${pagesPerSecond < 10 ? pagesPerSecond.toFixed(1) : number(pagesPerSecond)} pages/s`;
}

/** A duration, such as `2 min 5 s`. */
export function elapsed(seconds: number): string {
  if (seconds < 60) return `${seconds.toFixed(1)} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60
    ? `${minutes} min ${Math.floor(seconds % 60)} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** The sum of all counts. */
export function total(counts: Record<string, number>): number {
  return Object.values(counts).reduce((sum, count) => sum + count, 0);
}

/** Lines up rows in columns. `alignment` has an "l" or "r" for each column, and its last holds for the rest. */
export function columns(rows: string[][], alignment: string): string[] {
  const widths = rows[0]?.map((_, i) => rows.reduce((most, row) => Math.max(most, row[i].length), 0));
  const pad = (cell: string, i: number): string =>
    (alignment[i] ?? alignment.at(-1)) === "r" ? cell.padStart(widths[i]) : cell.padEnd(widths[i]);
  return rows.map((row) => `  ${row.map(pad).join("  ")}`.trimEnd());
}

/** `[label, text]` rows in two columns. */
export function table(rows: [string, string][]): string {
  return columns(rows, "l").join("\n");
}
