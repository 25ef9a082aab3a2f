import assert from "node:assert/strict";
import { z } from "zod";
import { huntOptions } from "../../../core/forms/options.ts";
import { parsePage } from "../../../core/html/parse.ts";
import { topicFromText } from "../../../core/config/topic.ts";
import { formHunt } from "../../../ml/forms/hunt.ts";
import { foundFormsOf } from "../../../ml/forms/found_forms.ts";
import { DATABASE, SEARCH_BOX } from "../../support/forms.ts";
import { numbered } from "../../support/site.ts";

/** A hunt that is shown pages one by one. A link's anchor is the last name in its URL. */
function start(settings = {}) {
  const hunt = formHunt([topicFromText("wading birds")], z.object(huntOptions).parse(settings));
  const priority = (url) => hunt.rank({ url, depth: 1, evidence: null }).priority;

  function visit(url, hrefs = [], { form = "", score = 0.9, depth = 1 } = {}) {
    const anchors = hrefs.map((href) => `<li><a href="${href}">${href.match(/(\w*)\/?$/)[1]}</a>`);
    const { links, forms } = parsePage(form + anchors.join(""), url);
    hunt.observe({
      url,
      depth,
      evidence: null,
      title: "",
      scores: [score],
      topics: [],
      links,
      forms: foundFormsOf(forms),
    });
  }

  /** Fetches a site's best link until the hunt leaves it, and returns the paths. */
  function explore(linksOn, formOn = () => "") {
    const queue = new Set(["/"]);
    const fetched = [];
    const priorityOf = (path) => priority(`http://a.test${path}`);
    while (queue.size) {
      const path = [...queue].reduce((a, b) => priorityOf(b) > priorityOf(a) ? b : a);
      if (priorityOf(path) === -Infinity) break;
      queue.delete(path);
      fetched.push(path);
      visit(`http://a.test${path}`, linksOn(path), { form: formOn(path) });
      for (const link of linksOn(path)) if (!fetched.includes(link)) queue.add(link);
    }
    return fetched;
  }

  return { hunt, priority, visit, explore };
}

const fan = (path) => path === "/" ? numbered("/p", 40) : [];
const ownForm = (path) => DATABASE.replace("/records/results", `${path}/results`);

Deno.test("a link that is named as a search goes first", () => {
  assert.equal(start().explore((path) => path === "/" ? ["/staff", "/suche", "/history"] : [])[1], "/suche");
});

Deno.test("a site is left at the greatest depth", () => {
  assert.deepEqual(start({ siteDepth: 2 }).explore((path) => [`${path}x`]), ["/", "/x", "/xx"]);
});

Deno.test("a depth is left after so many pages, even if they have forms", () => {
  assert.equal(start({ depthPages: 7, formlessPages: 2 }).explore(fan, ownForm).length, 1 + 7);
});

Deno.test("a depth is left after so many pages without a new form, and the next depth is still explored", () => {
  const linksOn = (path) => numbered(`${path}p`, path.length < 4 ? 9 : 0);
  const fetched = start({ formlessPages: 3 }).explore(linksOn, () => SEARCH_BOX);
  assert.deepEqual(fetched.map(({ length }) => length).sort(), [1, 3, 3, 3, 5, 5, 5]);
});

Deno.test("a site is left after so many pages", () => {
  assert.equal(start({ sitePages: 5 }).explore((path) => numbered(`${path}p`, 3), ownForm).length, 5);
});

Deno.test("visits are spread over a site's folders", () => {
  const links = ["a", "b", "c"].flatMap((folder) => numbered(`/x${folder}/p`, 5));
  const fetched = start({ huntLearning: false }).explore((path) => path === "/" ? links : []);
  assert.deepEqual(fetched.slice(1, 4).map((path) => path.slice(0, 3)).sort(), ["/xa", "/xb", "/xc"]);
});

Deno.test("a long series of links does not crowd out the one link to another folder", () => {
  const links = [...numbered("/posts/p", 500), "/more/p1"];
  assert.equal(start().explore((path) => path === "/" ? links : [])[1], "/more/p1");
});

for (const huntLearning of [true, false]) {
  Deno.test(`the path to other sites' forms is ${huntLearning ? "learned" : "not learned with learning off"}`, () => {
    const { visit, priority } = start({ huntLearning });
    for (const site of numbered("http://s", 4).map((name) => `${name}.test`)) {
      visit(`${site}/`, ["/staff", "/herbarium"]);
      visit(`${site}/staff`);
      visit(`${site}/herbarium`, ["/sheets"]);
      visit(`${site}/sheets`, [], { form: DATABASE });
    }
    visit("http://new.test/", ["/staff", "/herbarium"]);
    assert.equal(priority("http://new.test/herbarium") > priority("http://new.test/staff"), huntLearning);
  });
}

Deno.test("a site with an off-topic home page waits, and is given up when more pages agree, unless it is a seed", () => {
  const { visit, priority } = start();
  visit("http://on.test/", ["/staff"]);
  visit("http://off.test/", ["/search", ...numbered("/p", 3)], { score: 0.01 });
  visit("http://seed.test/", ["/search", ...numbered("/p", 3)], { score: 0.01, depth: 0 });
  assert(priority("http://on.test/staff") > priority("http://off.test/search"));
  for (const path of numbered("/p", 3)) {
    for (const site of ["off", "seed"]) visit(`http://${site}.test${path}`, [], { score: 0.01 });
  }
  assert.equal(priority("http://off.test/search"), -Infinity);
  assert(priority("http://seed.test/search") > -Infinity);
});

Deno.test("a new site is entered by its home page, and by one page at a time", () => {
  const { visit, priority } = start();
  visit("http://a.test/", ["http://b.test/deep", "http://b.test/", "http://c.test/deep"]);
  assert(priority("http://b.test/") > priority("http://b.test/deep"));
  assert(priority("http://c.test/deep") > priority("http://b.test/deep"));
});

Deno.test("the sites that a productive site links to go before those that another links to", () => {
  const { visit, priority } = start({ huntLearning: false });
  visit("http://formless.test/", ["http://x.test/"]);
  visit("http://good.test/", ["http://y.test/"], { form: DATABASE });
  assert(priority("http://y.test/") > priority("http://x.test/"));
});

Deno.test("when the frontier runs low, the other sites of a page that links to a productive site are promoted", () => {
  const { visit, priority } = start({ huntLearning: false });
  visit("http://list1.test/", ["http://formless.test/", "http://x.test/"], { score: 0 });
  visit("http://list2.test/", ["http://good.test/", "http://y.test/"], { score: 0 });
  visit("http://formless.test/");
  visit("http://good.test/", [], { form: DATABASE });
  assert(priority("http://y.test/") > priority("http://x.test/"));
});

Deno.test("queries are asked for only while the frontier runs low, and each once", () => {
  const { hunt, visit, priority } = start();
  visit("http://good.test/", [], { form: DATABASE });
  assert.equal(hunt.nextQuery(), "wading birds database");
  const results = numbered("http://r", 10).map((name) => `${name}.test/`);
  hunt.addSearchResults("wading birds database", results);
  assert(priority(results[0]) > priority("http://other.test/"));
  assert.equal(hunt.nextQuery(), undefined);
  visit(results[0]);
  assert.deepEqual([hunt.nextQuery(), hunt.nextQuery()], ['"good.test" -site:good.test', undefined]);
});

Deno.test("a site that has been forgotten is not entered again", () => {
  const { visit, priority } = start();
  for (const name of numbered("http://s", 2100)) visit(`${name}.test/`, ["/search"]);
  assert.equal(priority("http://s1.test/search"), -Infinity);
  assert(priority("http://s2100.test/search") > -Infinity);
});
