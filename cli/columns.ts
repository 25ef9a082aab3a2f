/** Lines up rows in columns. `alignment` has an "l" or "r" for each column, and its last holds for the rest. */
export function columns(rows: string[][], alignment: string): string[] {
  const widths = rows[0]?.map((_, i) => rows.reduce((most, row) => Math.max(most, row[i].length), 0));
  const pad = (cell: string, i: number): string =>
    (alignment[i] ?? alignment.at(-1)) === "r" ? cell.padStart(widths[i]) : cell.padEnd(widths[i]);
  return rows.map((row) => `  ${row.map(pad).join("  ")}`.trimEnd());
}
