import assert from "node:assert/strict";
import * as fc from "fast-check";
import { parse } from "parse5";
import { mainContentHtml } from "../../../core/html/main_html.ts";
import { parsePage } from "../../../core/html/parse.ts";
import { targetsFrom } from "../../../core/html/urls.ts";
import { normalizeUrl } from "../../../core/url/normalize.ts";

const PAGE = "http://site.test/dir/page";
const RUNS = { seed: 20, numRuns: 1000 };

const name = fc.constantFrom(
  ..."div p b I span ul li dd h1 h2 table tr td button label nav main pre noscript a form body".split(" "),
);
const href = fc.constantFrom("/a", "b", " ../c ", "?d=1&amp;e=2&copy=3", "#top", "//other.test", "mailto:x", "http://");
const link = fc.tuple(fc.constantFrom("a", "A", "area"), fc.constantFrom('"', "'"), href, fc.nat(9))
  .map(([tag, quote, target, n]) => `<${tag} HREF=${quote}${target.replace("a", `a${n}`)}${quote} href=/second>`);
const form = fc.nat(99).map((n) => `<form action=/f${n}>`);
const field = fc.nat(99).chain((n) =>
  fc.constantFrom(
    `<input name=i${n}>`,
    `<select name=s${n}><option>x</select>`,
    `<textarea name=t${n}><a href=/no></textarea>`,
  )
);
const inert = fc.tuple(fc.constantFrom("script", "style", "title", "template", "iframe"), fc.oneof(link, form))
  .map(([tag, inside]) => `<${tag}>${inside}</${tag}>`);
const piece = fc.oneof(
  { weight: 4, arbitrary: name.map((tag) => `<${tag}>`) },
  { weight: 4, arbitrary: name.map((tag) => `</${tag}>`) },
  { weight: 2, arbitrary: fc.constantFrom("word ", "a < b", "&amp;", "<br/>", "<div/>", "<!-->", "<?x?>", "</form>") },
  link,
  form,
  field,
  inert,
  link.map((tag) => `<!-- ${tag} -->`),
  fc.constant("<svg><title>Icon</title><path/></svg>"),
);
const markup = fc.array(piece, { maxLength: 40, size: "max" }).map((pieces) =>
  `<!DOCTYPE html><body>${pieces.join("")}`
);

function descendants(node) {
  return (node.childNodes ?? []).flatMap((child) => [child, ...descendants(child)]);
}

function elementsOf(html, ...names) {
  return descendants(parse(html, { scriptingEnabled: false })).filter((node) => names.includes(node.tagName));
}

const attribute = (node, name) => node.attrs?.find((attribute) => attribute.name === name)?.value;

Deno.test("the links in messy markup are those that parse5 finds", async () => {
  await fc.assert(
    fc.property(markup, (html) => {
      const hrefs = elementsOf(html, "a", "area").map((node) => attribute(node, "href") ?? "");
      const expected = hrefs.map((href) => normalizeUrl(href, PAGE)).filter((url) => url && url !== PAGE);
      assert.deepEqual(parsePage(html, PAGE).links.map(({ url }) => url).sort(), [...new Set(expected)].sort());
    }),
    RUNS,
  );
});

Deno.test("the forms in messy markup are those that parse5 finds", async () => {
  await fc.assert(
    fc.property(markup, (html) => {
      const expected = elementsOf(html, "form").map((node) => attribute(node, "action") ?? "");
      // Misplaced content moves to before its table, so parse5's order is not always the source's.
      assert.deepEqual(parsePage(html, PAGE).forms.map(({ clues }) => clues.action).sort(), expected.sort());
    }),
    RUNS,
  );
});

Deno.test("a form has the fields that parse5 puts inside it", async () => {
  await fc.assert(
    fc.property(markup, (html) => {
      const inside = html.replaceAll(/<\/?form\b[^>]*>/g, "").replace("<body>", "<body><form>");
      const expected = descendants(elementsOf(inside, "form")[0]).map((node) => attribute(node, "name"));
      const found = parsePage(inside, PAGE).forms[0].fields.map(({ name }) => name);
      assert.deepEqual(found.filter(Boolean).sort(), expected.filter(Boolean).sort());
    }),
    RUNS,
  );
});

Deno.test("a page with any words has text, and the same words as clean HTML", async () => {
  const letters = (text) => text.replace(/\s/g, "");
  await fc.assert(
    fc.property(markup, (html) => {
      const { text } = parsePage(`${html}<p>last`, PAGE);
      assert.notEqual(text, "");
      const nodes = descendants(parse(mainContentHtml(`${html}<p>last`, PAGE)));
      assert.deepEqual([...letters(nodes.map((node) => node.value ?? "").join(""))].sort(), [...letters(text)].sort());
    }),
    RUNS,
  );
});

Deno.test("markup cut or corrupted at any place is read without an error", async () => {
  await fc.assert(
    fc.property(
      markup,
      fc.nat(),
      fc.string({ unit: fc.constantFrom(..."<>/&#;='\" \0\ud800a-![") }),
      (html, at, junk) => {
        const cut = at % html.length;
        for (const spoilt of [html.slice(0, cut) + junk, html.slice(0, cut) + junk + html.slice(cut)]) {
          assert(parsePage(spoilt, PAGE).text.isWellFormed());
          mainContentHtml(spoilt, PAGE);
        }
      },
    ),
    RUNS,
  );
});

Deno.test("a link resolves as the URL standard says, on the fast path too", async () => {
  const path = fc.array(fc.constantFrom("a", "b.c", "/", "../", "./", ".", "..", "#", "?q", "%2e", ";", "~", "-", ":"));
  await fc.assert(
    fc.property(path, path, (inBase, inHref) => {
      const base = `http://site.test/x/${inBase.join("")}`;
      const href = inHref.join("");
      assert.equal(targetsFrom(base)(href), normalizeUrl(href, base));
    }),
    RUNS,
  );
});

Deno.test("a plainly written tag reads the same as one that is left to htmlparser2's tokenizer", async () => {
  const attribute = fc.constantFrom(
    ' href="/a>b"',
    ' href=""',
    " hidden",
    ' class="nav"',
    ' REL="nofollow"',
    " ",
    " /",
  );
  const tag = fc.tuple(name, fc.array(attribute, { maxLength: 3 })).map(([name, rest]) =>
    `<${name}\0${rest.join("")}>`
  );
  await fc.assert(
    fc.property(fc.array(fc.oneof(tag, piece), { maxLength: 30, size: "max" }), (pieces) => {
      // A line break in a tag is not plain.
      const [plain, fullTokenizer] = [" ", "\n"].map((gap) => parsePage(pieces.join("").replaceAll("\0", gap), PAGE));
      assert.deepEqual(plain, fullTokenizer);
    }),
    RUNS,
  );
});
