import assert from "node:assert/strict";
import { parsePage } from "../../../core/html/parse.ts";

const linksOf = (html) => parsePage(html, "http://site.test/dir/page").links;
const pathsOf = (html) => linksOf(html).map(({ url }) => url.replace("http://site.test", ""));

Deno.test("anchors, image maps and frames all link", () => {
  const html = "<a href=a></a><map><area href=b></map><iframe src=c></iframe><frame src=d><img src=e><a name=f>";
  assert.deepEqual(pathsOf(html), ["/dir/a", "/dir/b", "/dir/c", "/dir/d"]);
});

Deno.test("the first base with an href applies to every link, even one before it", () => {
  assert.deepEqual(pathsOf("<a href=x></a><base target=_top><base href=../up/><base href=/no/>"), ["/up/x"]);
  assert.deepEqual(pathsOf("<base href=javascript:0><a href=x>"), ["/dir/x"]);
});

Deno.test("the page itself and other schemes are not links", () => {
  assert.deepEqual(pathsOf("<a href=''><a href=#top><a href=page#x><a href=tel:1><a href=javascript:go()>"), []);
});

Deno.test("a fragment leads to the base, where that is another page", () => {
  assert.deepEqual(pathsOf("<base href=/other><a href=#top>"), ["/other"]);
});

Deno.test("links to one target become one, with the best anchor", () => {
  const [link, ...others] = linksOf(
    "<nav><a href=/x>A much longer menu entry</a></nav><p><a href=/x#1><img></a> See <a href=/./x>tide tables</a> here.",
  );
  assert.deepEqual([link.anchor, link.inContent, others], ["tide tables", true, []]);
});

Deno.test("a target is nofollow only if every link to it is", () => {
  const links = linksOf("<a href=/a rel='ugc NOFOLLOW'><a href=/b rel=nofollow><a href=/b><a href=/c rel=nofollowers>");
  assert.deepEqual(links.map(({ nofollow }) => nofollow), [true, false, false]);
});

Deno.test("a link without words is named by its image or its title", () => {
  const links = linksOf("<a href=/a> <span><img alt=' Harbour map '></span></a><a href=/b title=Tides></a>");
  assert.deepEqual(links.map(({ anchor }) => anchor), ["Harbour map", "Tides"]);
});

Deno.test("anchor and context are short, and cut between words", () => {
  const [{ anchor, context }] = linksOf(
    `${"earlier ".repeat(50)}<a href=/a>${"within ".repeat(50)}</a>${"<p>afterwards".repeat(50)}`,
  );
  assert.match(anchor, /^within( within){16}$/);
  assert.match(context, /^(earlier ){10}afterwards( afterwards){6}$/);
});

Deno.test("text without spaces is cut, but not inside a character", () => {
  const [{ anchor }] = linksOf(`<a href=/a>x${"𠮷".repeat(200)}</a>`);
  assert.equal(anchor, `x${"𠮷".repeat(59)}`);
});
