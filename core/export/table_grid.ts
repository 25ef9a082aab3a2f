import { elementsIn, type TreeElement } from "./html_tree.ts";

/** Spans reach no further to the right, so that a small table cannot stand for a vast grid. */
const SPANNED_COLUMNS = 32;

/** Puts each cell in its column. Markdown has no spans, so the places that a span covers are left empty. */
export function tableGrid(rows: TreeElement[], textOfCell: (cell: TreeElement) => string): string[][] {
  const coveredUntilRow: number[] = [];
  const grid = rows.map((row, rowIndex) => {
    const texts: string[] = [];
    for (const cell of elementsIn(row)) {
      while (coveredUntilRow[texts.length] > rowIndex) texts.push("");
      const { colspan, rowspan } = cell.attributes;
      const end = Math.min(texts.length + spanOf(colspan), SPANNED_COLUMNS);
      for (let column = texts.length; column < end; column++) coveredUntilRow[column] = rowIndex + spanOf(rowspan);
      texts.push(textOfCell(cell));
    }
    return texts;
  }).filter((texts) => texts.some((text) => text.trim()));
  // Renderers drop the cells that lie past the end of the first row.
  for (const { length } of grid) while (grid[0].length < length) grid[0].push("");
  return grid;
}

function spanOf(attribute: string | undefined): number {
  return Number(attribute) || 1;
}
