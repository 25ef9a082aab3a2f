// Cuts a block that `markdownBlocks` wrote into pieces that are each Markdown of the same kind.
import { escapeBlockStart, indented } from "./markdown_text.ts";
import { pack } from "./pack.ts";
import { splitProse } from "./split_prose.ts";

const FENCE = /^(`{3,})[^`\n]*(?=\n|$)/;
const MARKER = /^(?:-|\d{1,9}\.) /;
const TABLE_HEAD = /^\|[^\n]*\n\|(?: --- \|)+(?=\n|$)/;
/** A header, fence or marker is repeated only if it leaves this much room for text. */
const LEAST_ROOM = 16;

/** Pieces of at most `room` characters. A table repeats its header in each, code its fence, a quotation its mark. */
export function splitBlock(block: string, room: number): string[] {
  if (block.length <= room) return [block];
  if (FENCE.test(block)) return splitCode(block, room);
  if (TABLE_HEAD.test(block)) return splitTable(block, room);
  if (MARKER.test(block)) return pack(block.split(/\n(?=\S)/).map((item) => splitItem(item, room)), "\n", room);
  return block.startsWith(">") ? splitQuotation(block, room) : splitParagraph(block, room);
}

function splitParagraph(text: string, room: number): string[] {
  // What stood within a line may now start one, and need a backslash.
  return splitProse(text, room - 1).map((piece) => piece.trim()).filter(Boolean)
    .map((piece, i) => i ? piece.replace(/^[^\n]*/, escapeBlockStart) : piece);
}

function splitCode(block: string, room: number): string[] {
  const [opening, fence] = FENCE.exec(block)!;
  const left = room - opening.length - fence.length - 2;
  if (left < LEAST_ROOM) return splitParagraph(block, room);
  const lines = block.split("\n").slice(1, -1);
  return pack(lines.map((line) => splitProse(line, left)), "\n", left).filter((code) => code.trim())
    .map((code) => `${opening}\n${code}\n${fence}`);
}

function splitTable(block: string, room: number): string[] {
  const [header, rule, ...rows] = block.split("\n");
  const head = `${header}\n${rule}\n`;
  const left = room - head.length;
  if (!rows.length || left < rowOf(cellsOf(rule).map(() => "")).length + LEAST_ROOM) {
    return splitParagraph([header, ...rows].join("\n"), room);
  }
  return pack(rows.map((row) => splitRow(row, left)), "\n", left).map((piece) => head + piece);
}

/** A long row becomes several, in which each text keeps its column. */
function splitRow(row: string, room: number): string[] {
  if (row.length <= room) return [row];
  const cells = cellsOf(row);
  const left = room - rowOf(cells.map(() => "")).length;
  const rows = [cells.map(() => "")];
  let used = 0;
  for (const [column, cell] of cells.entries()) {
    for (const [i, piece] of splitProse(cell, left).entries()) {
      if (i || used + piece.length > left) {
        rows.push(cells.map(() => ""));
        used = 0;
      }
      rows.at(-1)![column] = piece.trim();
      used += piece.length;
    }
  }
  return rows.filter((texts) => texts.some(Boolean)).map(rowOf);
}

/** A bar within a cell has a backslash before it, so it never follows a space. */
function cellsOf(row: string): string[] {
  return row.slice(2, -2).split(" | ");
}

function rowOf(cells: string[]): string {
  return `| ${cells.join(" | ")} |`;
}

/** Only the first piece has the marker. The others lose their indent, which would make code of them. */
function splitItem(item: string, room: number): string[] {
  if (item.length <= room) return [item];
  const [marker] = MARKER.exec(item)!;
  const content = item.split("\n").map((line) => line.slice(marker.length)).join("\n");
  return splitNested(content, room, (piece, i) => i ? piece : indented(piece, marker, " ".repeat(marker.length)));
}

function splitQuotation(block: string, room: number): string[] {
  const content = block.split("\n").map((line) => line.slice(2)).join("\n");
  return splitNested(content, room, (piece) => indented(piece, "> ", "> "));
}

/**
 * A prefix takes room on every line, so the room for the content is an estimate. A piece that the prefix would make too
 * long, as in deep nesting, goes without it.
 */
function splitNested(content: string, room: number, prefixed: (piece: string, index: number) => string): string[] {
  const left = Math.floor(room * Math.max(content.length / prefixed(content, 0).length - 0.1, 0.5));
  const inner = left < 3 * LEAST_ROOM ? room : left;
  return pack(blocksOf(content).map((block) => splitBlock(block, block.length <= room ? room : inner)), "\n\n", inner)
    .map((piece, i) => prefixed(piece, i).length <= room ? prefixed(piece, i) : piece);
}

/** The blocks in an item or a quotation. */
function blocksOf(content: string): string[] {
  const blocks: string[][] = [];
  let fence: string | undefined;
  let isAfterBlank = true;
  for (const line of content.split("\n")) {
    const isInList = MARKER.test(blocks.at(-1)?.[0] ?? "");
    const continues = fence || !line || (isInList && (line.startsWith(" ") || MARKER.test(line))) ||
      (!isAfterBlank && !MARKER.test(line));
    if (continues && blocks.length) blocks.at(-1)!.push(line);
    else blocks.push([line]);
    fence = fence ? (line === fence ? undefined : fence) : continues ? undefined : FENCE.exec(line)?.[1];
    isAfterBlank = !line;
  }
  return blocks.map((lines) => lines.join("\n").trimEnd()).filter(Boolean);
}
