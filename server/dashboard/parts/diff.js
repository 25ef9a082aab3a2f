import { h } from "../dom.js";
import { compareWords, pairLines } from "./pair_lines.js";

/** @import { Run } from "./pair_lines.js" */

/**
 * The server's diff, with the old text on the left and the new on the right.
 * @param {string} diff
 */
export function sideBySide(diff) {
  // A page that is gone, say, has a sentence in the place of a diff, which its summary repeats.
  if (!/^[-+] /m.test(diff)) return false;
  const rows = stretchesOf(diff).flatMap(({ same, removed, added }) => {
    if (same?.startsWith("  ")) return h("tr.same", cell("td", same.slice(2)), cell("td", same.slice(2)));
    if (same) return h("tr.gap", h("td", { colspan: 2 }, same));
    return pairLines(removed, added).map(({ before, after }) => h("tr", sides(before, after)));
  });
  return h("table.diff", h("thead", h("tr", heading("Before"), heading("After"))), h("tbody", rows));
}

/**
 * The old and new values of fields, if any have changed.
 * @param {Record<string, { before: string | null, after: string | null }>} fields
 */
export function fieldChanges(fields) {
  const rows = Object.entries(fields).map(([name, { before, after }]) =>
    h("tr", h("th", { scope: "row" }, name), sides(before ?? undefined, after ?? undefined, "no match"))
  );
  const head = h("tr", ["Field", "Before", "After"].map(heading));
  return rows.length > 0 && h("table.diff.field-changes", h("thead", head), h("tbody", rows));
}

/**
 * Gathers changed lines that follow each other, so that the old ones can stand beside the new.
 * @param {string} diff
 */
function stretchesOf(diff) {
  /** @type {{ same?: string, removed: string[], added: string[] }[]} */
  const stretches = [];
  for (const line of diff.split("\n").filter(Boolean)) {
    const list = line.startsWith("- ") ? "removed" : line.startsWith("+ ") && "added";
    if (!list || !stretches.length || stretches.at(-1)?.same) {
      stretches.push({ same: list ? undefined : line, removed: [], added: [] });
    }
    if (list) stretches.at(-1)?.[list].push(line.slice(2));
  }
  return stretches;
}

/**
 * The two cells of a row, with the words marked that only one has.
 * @param {string | undefined} before
 * @param {string | undefined} after
 * @param {string} [blank] What stands in a cell without text.
 */
function sides(before, after, blank) {
  const runs = before !== undefined && after !== undefined ? compareWords(before, after) : undefined;
  /** @type {(text: string | undefined, side: keyof Run, look: string, tag: string) => Node} */
  const draw = (text, side, look, tag) => {
    if (text === undefined) return h("td.blank", blank);
    return cell(`td.${look}`, runs?.map((run) => run.before === run.after ? run[side] : mark(tag, run[side])) ?? text);
  };
  return [draw(before, "before", "removed", "del"), draw(after, "after", "added", "ins")];
}

/**
 * Marks a text, less the spaces at its ends.
 * @param {string} tag
 * @param {string} text
 */
function mark(tag, text) {
  const words = text.trim();
  if (!words) return text;
  const start = text.indexOf(words);
  return [text.slice(0, start), h(tag, words), text.slice(start + words.length)];
}

/**
 * @param {string} selector
 * @param {import("../dom.js").Child} content
 */
function cell(selector, content) {
  return h(selector, { dir: "auto" }, content);
}

/** @param {string} text */
function heading(text) {
  return h("th", { scope: "col" }, text);
}
