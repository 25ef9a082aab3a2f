import assert from "node:assert/strict";
import { compare, page } from "./pages.ts";

const numbered = (count, make) => Array.from({ length: count }, (_, n) => make(n)).join("");

Deno.test("a diff has a line of context above each hunk, and an ellipsis between hunks", () => {
  const { diff } = compare(
    "<h1>Fees</h1><p>Desk: ⟦4→5⟧</p><p>Booth: 9</p><table><tr><td>Copies<td>free⟦→<tr><td>Scans<td>1⟧</table>",
  );
  assert.equal(diff, "  Fees\n- Desk: 4\n+ Desk: 5\n…\n  Copies | free\n+ Scans | 1");
});

Deno.test("a long paragraph is cut down to the words around each edit", () => {
  const filler = numbered(200, (n) => `word${n} `);
  const [removed, added] = compare(`<p>${filler}⟦four→five⟧ ${filler}⟦red→blue⟧ ${filler}</p>`).diff.split("\n");
  assert.match(removed, /^- …word.* four word.* … word.* red word.*\d…$/);
  assert.match(added, /^\+ …word.* five word.* … word.* blue word.*\d…$/);
  assert(added.length < 250);
});

Deno.test("a change of markup is named, with links resolved and long scripts shown where they part", () => {
  const { diff } = compare(page(`<a href="⟦old→new⟧">Plan</a><script>${"wait(); ".repeat(99)}go(⟦1→2⟧)</script>`));
  assert.match(diff, /^- \[link\] http:\/\/library\.test\/rooms\/old$/m);
  assert.match(diff, /^\+ \[script\] ….*go\(2\)$/m);
});

Deno.test("an edit that matters is found and shown among thousands that do not", () => {
  const menu = `<nav>${numbered(3000, (n) => `<li><a href="/⟦a→b⟧${n}">⟦Shelf→Case⟧ ${n}</a>`)}</nav>`;
  const { diff, significant } = compare(menu + page("<p>A day pass is ⟦£4→£5⟧.</p>"));
  assert(significant);
  assert.match(diff, /^\+ A day pass is £5\.$/m);
  assert.match(diff, /more edits are not shown/);
});

Deno.test("the diff of wholly different pages stays small", () => {
  const text = (word) => numbered(300, (n) => `<p>${numbered(150, (m) => `${word}${m * n} `)}`);
  assert(compare(`⟦${text("old")}→${text("new")}⟧`).diff.length < 20_000);
  assert(compare(`⟦${"a".repeat(100_000)}→${"b".repeat(100_000)}⟧`).diff.length < 2000);
});

Deno.test("a page cannot put control characters or lines of its own into a diff", () => {
  const { diff } = compare(`<p>⟦a→b\u009b2J\u202e⟧</p><img src="⟦→x\n+ forged\u001b[0m⟧">`);
  assert.equal(diff, "- a\n+ b2J\n…\n+ [image] x+ forged[0m");
});

Deno.test("both versions of a long paragraph are cut at the same words, also where words are only added", () => {
  const filler = (from) => Array.from({ length: 60 }, (_, index) => `w${from + index}`).join(" ");
  const [removed, added] = compare(`<p>It is⟦→ not⟧ so. ${filler(0)} It was⟦→ not⟧. ${filler(100)}</p>`).diff
    .split("\n").filter((line) => /^[-+]/.test(line)).map((line) => line.slice(2));
  assert.match(added, /^It is not so\. w0 .* … .* It was not\. w100 .*…$/);
  assert.equal(added.replaceAll(" not", ""), removed);
});
