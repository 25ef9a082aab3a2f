import { h } from "../dom.js";

/**
 * The server's diff, with the old text on the left and the new on the right.
 * @param {string} diff
 */
export function sideBySide(diff) {
  // A page that is gone, say, has a sentence in the place of a diff.
  if (!/^[-+] /m.test(diff)) return diff !== "" && h("p.muted", diff);
  const rows = runsOf(diff).flatMap(({ same, removed, added }) => {
    if (same?.startsWith("  ")) return h("tr.same", h("td", same.slice(2)), h("td", same.slice(2)));
    if (same) return h("tr.gap", h("td", { colspan: 2 }, same));
    return Array.from({ length: Math.max(removed.length, added.length) }, (_, index) => {
      const before = removed[index];
      const after = added[index];
      return h("tr", side("removed", "del", before, after), side("added", "ins", after, before));
    });
  });
  return h("table.diff", h("thead", h("tr", h("th", "Before"), h("th", "After"))), h("tbody", rows));
}

/**
 * Gathers changed lines that follow each other, so that the old ones can stand beside the new.
 * @param {string} diff
 */
function runsOf(diff) {
  /** @type {{ same?: string, removed: string[], added: string[] }[]} */
  const runs = [];
  for (const line of diff.split("\n").filter(Boolean)) {
    const list = line.startsWith("- ") ? "removed" : line.startsWith("+ ") && "added";
    if (!list || !runs.length || runs.at(-1)?.same) {
      runs.push({ same: list ? undefined : line, removed: [], added: [] });
    }
    if (list) runs.at(-1)?.[list].push(line.slice(2));
  }
  return runs;
}

/**
 * One side of a row. The words between what both sides begin and end with are marked.
 * @param {string} look
 * @param {string} tag
 * @param {string | undefined} line
 * @param {string | undefined} otherLine
 */
function side(look, tag, line, otherLine) {
  if (line === undefined) return h("td.blank");
  if (otherLine === undefined) return h(`td.${look}`, line);
  const words = line.split(/(\s+)/);
  const others = otherLine.split(/(\s+)/);
  const most = Math.min(words.length, others.length);
  let head = 0;
  let tail = 0;
  while (head < most && words[head] === others[head]) head++;
  while (head + tail < most && words.at(-1 - tail) === others.at(-1 - tail)) tail++;
  /** @type {(from: number, to?: number) => string} */
  const part = (from, to) => words.slice(from, to).join("");
  const end = words.length - tail;
  return h(`td.${look}`, part(0, head), h(tag, part(head, end)), part(end));
}
