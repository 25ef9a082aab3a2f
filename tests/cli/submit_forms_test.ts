// Crawls that send search forms.
import assert from "node:assert/strict";
import { searchSite } from "../../datasets/search_site.ts";
import { LOGIN } from "../support/forms.ts";
import { FAST, pathsOf, until, workspace } from "../support/godwit.ts";
import { notice, page, plain, prose, redirect, serveSite } from "../support/site.ts";

const SUBJECTS = ["animals", "places", "music"];
const SHELVES = ["maple", "birch", "cedar", "alder", "rowan", "hazel"];
const recordOf = (n) => ({
  title: `Note ${n}`,
  text: `On ${SUBJECTS[n % 3]} ${SHELVES[n >> 2]} ${SHELVES[n + 2 >> 2] ?? ""}.`,
});
const queryOf = ({ path }) => new URL(path, "http://site.test").searchParams;
const box = (action, more = "") =>
  `<form action="${action}" role="search"><input type="search" name="q">${more}<button>Search</button></form>`;
const home = (forms) => notice("Library", "Our notes are on animals and places.") + forms;

/** 24 records, of which one query shows six at most, three on a page. */
async function serveArchive() {
  const records = Array.from({ length: 24 }, (_, n) => recordOf(n));
  const answer = searchSite(records, { pageSize: 3, cutOff: 6, isRanked: true });
  const site = await serveSite({ "*": ({ path }) => answer(new URL(path, "http://site.test")) ?? { status: 404 } });
  return Object.assign(site, { records, searches: () => site.asked().filter((path) => path.startsWith("/search")) });
}

const itemsOf = (pages) => pathsOf(pages).filter((path) => path.startsWith("/items/"));

Deno.test("words bring the records that no link reaches, also after a kill, and a recrawl finds new ones", async (t) => {
  await using site = await serveArchive();
  await using space = workspace();

  await t.step("without the flag, no form is sent", async () => {
    await space.crawl(site.home);
    assert.deepEqual(site.asked(), ["/"]);
  });

  await t.step("a killed crawl goes on where it was", async () => {
    const answer = site.routes["*"];
    site.routes["*"] = (hit) => site.searches().length < 7 && answer(hit);
    const job = space.start("crawl", "--submit-forms", ...FAST);
    await until(() => site.searches().length === 7);
    job.kill();
    await job.done;
    site.routes["*"] = answer;
    const { stderr } = await space.crawl();
    assert.match(stderr, /Queries +\d+, which gave 24 records/);
    assert.equal(site.searches().length - new Set(site.searches()).size, 1);
  });

  await t.step("the records are pages, and the lists are not", async () => {
    const pages = await space.exported();
    assert.equal(itemsOf(pages).length, 24);
    assert.equal(pages.length, 25);
    assert.equal((await space.status()).requested, new Set(site.asked()).size);
  });

  await t.step("the queries and the directory say what was brought", async () => {
    const queries = await space.exported("--what", "queries");
    const { form, results, requests } = queries.find(({ values }) => values.q === "animals");
    assert.deepEqual([form, results, requests], [`${site.origin}/search`, 6, 2]);
    assert.equal(queries.reduce((sum, query) => sum + query.new, 0), 24);
    assert.deepEqual(await space.exported("--what", "queries", "--form", form), queries);
    assert.deepEqual(await space.exported("--what", "queries", "--form", `${site.origin}/other`), []);
    const [{ records, closed }] = await space.exported("--what", "forms");
    assert.deepEqual([records, closed], [24, "it has stopped giving new records"]);
  });

  await t.step("a recrawl asks the best queries again", async () => {
    site.records.push({ title: "Late note", text: `${SHELVES.join(" ")} `.repeat(3) });
    await space.run("recrawl");
    const changes = await space.exported("--what", "changes");
    assert.deepEqual(changes.map(({ url, kinds }) => [url, kinds]), [[`${site.origin}/items/24`, ["new"]]]);
  });
});

Deno.test("queries cost budget, and a form has a cap", async () => {
  await using site = await serveArchive();
  await using space = workspace();
  await space.crawl(site.home, "--submit-forms", "--max-pages", 12);
  assert.equal(site.asked().length, 12);
  assert(itemsOf(await space.exported()).length >= 5);
  const cap = site.searches().length + 2;
  await space.crawl("--max-pages", 100, "--form-pages", cap);
  assert.equal(site.searches().length, cap);
  assert.match((await space.exported("--what", "forms"))[0].closed, /all the requests/);
});

Deno.test("only a GET search that robots.txt allows is sent, and one that fails is given up", async () => {
  await using outside = await serveSite({});
  await using site = await serveSite({
    "/robots.txt": plain("User-agent: *\nDisallow: /closed"),
    "/": home([
      LOGIN,
      box("/posted").replace("<form", '<form method="post"'),
      box("/mailed", '<input name="your_email">'),
      box("/uploaded", '<input type="file" name="image">'),
      box("/console", '<textarea name="sql"></textarea>'),
      box("/button").replace("<button", '<button formmethod="post"'),
      '<form action="/subscribe"><input name="address" placeholder="Newsletter"><button>Subscribe</button></form>',
      box("/closed"),
      box(`${outside.origin}/search`),
      box("/broken"),
    ].join("")),
    "*": { status: 400 },
  });
  await using space = workspace();
  await space.crawl(site.home, "--submit-forms");
  assert.deepEqual(new Set(site.asked().map((path) => path.split("?")[0])), new Set(["/", "/broken"]));
  assert.equal(site.asked().length, 5);
  assert.deepEqual(outside.hits, []);
  const forms = await space.exported("--what", "forms");
  const closedOf = (path) => forms.find(({ action }) => action.endsWith(path)).closed;
  assert.match(closedOf("/closed"), /robots\.txt/);
  assert.match(closedOf("/broken"), /400/);
  assert.match(closedOf("/posted"), /no GET form/);
});

Deno.test("menus that choose records are combined, and --item reads rows that are records, once each", async () => {
  const menu = (name, values) =>
    `<select name="${name}">${values.map((value) => `<option>${value}`).join("")}</select>`;
  const rows = Array.from({ length: 18 }, (_, n) => ({ n, a: `a${n % 3}`, b: `b${n % 2}` }));
  function table(hit) {
    const query = queryOf(hit);
    const found = rows.filter(({ a, b }) => [a, "any"].includes(query.get("a")) && b === query.get("b"));
    const shown = found.slice(0, 4).toSorted((x, y) => query.get("z") === "z1" ? x.n - y.n : y.n - x.n);
    return notice("Holdings", "") +
      `<table><tr><th>Name<th>Notes</tr>${
        shown.map(({ n }) => `<tr class="row"><td>Map ${n}<td>${prose(`${n}`)}`).join("")
      }</table>`;
  }
  const menus = [menu("z", ["z1", "z2", "z3"]), menu("a", ["any", "a0", "a1", "a2"]), menu("b", ["b0", "b1"])];
  await using site = await serveSite({
    "/": home(
      `<form action="/maps">${menus.join("")}${menu("sort", ["name", "date"])}<button>Find maps</button></form>`,
    ),
    "*": (hit) => hit.path.startsWith("/maps") ? table(hit) : { status: 404 },
  });
  await using space = workspace();
  await space.crawl(site.home, "--submit-forms", "--item", ".row", "--field", "name=td");
  const names = (await space.exported("--what", "items")).map(({ name }) => name);
  assert.deepEqual(names.sort(), rows.map(({ n }) => `Map ${n}`).sort());
  const asked = site.asked().slice(1).map((path) => queryOf({ path }));
  assert.equal(asked.filter((query) => query.get("z") !== "z1").length, 2);
  assert(asked.every((query) => query.get("sort") === "name"));
});

Deno.test("a form goes in its page's charset, a topic's words go first, and a lone hit may be a redirect", async () => {
  const text = "Die Vögel ziehen im Herbst nach Süden, und die Vögel kommen im Frühling zurück. ".repeat(4);
  const latin1 = (html) => ({
    headers: { "content-type": "text/html; charset=windows-1252" },
    body: Uint8Array.from(html, (character) => character.charCodeAt(0)),
  });
  await using site = await serveSite({
    "/": latin1(home(box("/suche", '<input type="hidden" name="ort" value="Köln">'))),
    "/suche?q=v%F6gel&ort=K%F6ln": redirect("/eintrag/7"),
    "/eintrag/7": page("Vögel", { text }),
    "*": ({ path }) => path.startsWith("/suche") ? notice("Suche", "Keine Treffer.") : { status: 404 },
  });
  await using space = workspace();
  await space.crawl(site.home, "--submit-forms", "--topic", "Vögel", "--form-pages", 4);
  assert.deepEqual(pathsOf(await space.exported()).filter((path) => path !== "/"), ["/eintrag/7"]);
  const results = (await space.exported("--what", "queries")).map(({ results }) => results);
  assert.deepEqual(results, [0, 1, 0, 0]);
});

Deno.test("odd forms give their records and nothing else, or say why they give none", async () => {
  await using outside = await serveSite({});
  let serial = 0;
  const list = (hrefs, text) => `<ol>${hrefs.map((href) => `<li><a href="${href}">${text}</a>`).join("")}</ol>`;
  const suggestions = () => `<div>${list([1, 2, 3].map(() => `/promo/${serial++}`), prose("Popular"))}</div>`;
  const answers = {
    "/suggesting": (hits) =>
      notice("Results", hits ? "" : "No results.") + list(hits ? ["/r/1"] : [], "Hit") + suggestions(),
    "/failing": () => notice("Oops", "") + `<ul><li>Incident ${serial++}<li>Thread ${serial++}</ul>`,
    "/choosy": (hits, kind) => kind ? notice("Results", "") + list(hits ? [`/r/${kind}`] : [], "Hit") : { status: 400 },
    "/ignoring": () => notice("All", "") + list(["/r/first"], "The first of all") + '<a href="?page=2">Next</a>',
    "/pointing": (hits) => notice("Results", "") + list(hits ? [`${outside.origin}/r/2`] : [], "Hit"),
    "/hiding": (hits) =>
      notice("Results", "", '<meta name="robots" content="noindex">') + (hits ? "<ul><li>A row of its own</ul>" : ""),
  };
  const kinds = '<select name="kind"><option value="">Choose<option>map<option>book</select>';
  await using site = await serveSite({
    "/": notice("Animals", "Animals and places") +
      Object.keys(answers).map((path) => box(path, path === "/choosy" ? kinds : "")).join(""),
    "*": (hit) =>
      answers[hit.path.split("?")[0]]?.(queryOf(hit).get("q") === "animals", queryOf(hit).get("kind")) ??
        page(hit.path),
  });
  await using space = workspace();
  await space.crawl(site.home, "--submit-forms");
  assert.deepEqual(pathsOf(await space.exported()), ["/", "/r/1", "/r/book", "/r/first", "/r/map"]);
  const forms = await space.exported("--what", "forms");
  const closedOf = (path) => forms.find(({ action }) => action.endsWith(path)).closed;
  assert.match(closedOf("/pointing"), /outside the crawl's scope/);
  assert.match(closedOf("/hiding"), /noindex/);
});

Deno.test("a query that was cut off is not sent against the options of the next run", async () => {
  await using site = await serveSite({
    "/": home(box("/search")),
    "*": ({ path }) => !path.startsWith("/search") && { status: 404 },
  });
  await using space = workspace();
  const job = space.start("crawl", site.home, "--submit-forms", ...FAST);
  await until(() => site.asked().length === 2);
  job.kill();
  await job.done;
  site.routes["*"] = { status: 404 };
  await space.crawl("--exclude", "/search*");
  assert.equal(site.asked().length, 2);
});

Deno.test("a hunt queries only the forms of its directory", async () => {
  const about = (words) => `${words}. `.repeat(30);
  const siteOf = (text) => serveSite({ "/": page("Home", { text }) + box("/search"), "*": page("Engines") });
  await using birds = await siteOf(about("Wading birds feed on the shore"));
  await using cars = await siteOf(about("Diesel engines drive lorries"));
  await using hub = await serveSite({ "/": page("Wading birds", { links: [birds.home, cars.home] }) });
  await using space = workspace();
  const hunt = ["--goal", "forms", "--scope", "web", "--allow-private", "--topic", "wading birds"];
  await space.crawl(hub.home, ...hunt, "--submit-forms", "--form-pages", 2);
  assert.deepEqual([birds.asked().length, cars.asked()], [3, ["/"]]);
});
