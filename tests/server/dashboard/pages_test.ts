// Reading, searching and marking pages in the dashboard.
import assert from "node:assert/strict";
import { ignore } from "../../support/browser.ts";
import { optionalModel } from "../../support/encoder.ts";
import { jsonLines, workspace } from "../../support/godwit.ts";
import { numbered, page, serveSite } from "../../support/site.ts";
import { serve } from "../serving.ts";
import { DESKTOP, openTab, PHONE } from "./tab.ts";

const FILLER = "The tern flies from one pole to the other each year, and it rests at sea on the way. ";
const MANUAL = `<title>Manual</title><meta name="author" content="Tern Society"><main><h1>Manual</h1>
  <p>${
  FILLER.repeat(3)
} See <a href="/1">a page</a>, not <a href="javascript:go()">a script</a> or &lt;b>this&lt;/b>.</p>
  <h2>Modes</h2><ul><li>Outer item<ul><li>Inner item</li></ul></li></ul><p>${FILLER}<img src="/map.png" alt="A map"></p>
  <table><tr><th>Mode</th><th>Read</th><th>Write</th></tr><tr><td>Share</td><td></td><td>${
  "X".repeat(90)
}</td></tr></table>
  <pre>if (held) {\n    wait();\n}</pre><p>${FILLER}</p>
  <p class="offer"><b>Scope</b> <i>90</i></p><p class="offer"><b>Hide</b> <i>40</i></p></main>`;
const SEARCH_FORM = '<form action="/find"><input type="search" name="q"><button>Search the terns</button></form>';
/** A topic with a limit is scored by its rule, so the verdicts are exact, and no off-topic text is stored. */
const rule = (name, limit = 4) => ({ name, terms: [{ term: name, weight: 1 }], limit });
const hasEncoder = Boolean(await optionalModel());
const TOPICS = [rule("tern"), rule("gull")];

Deno.test("a user reads, searches and marks pages", { ignore }, async (t) => {
  const paths = numbered("/", 70);
  await using site = await serveSite({
    "/": page("Home", { links: ["/manual", ...paths] }),
    "/manual": MANUAL,
    ...Object.fromEntries(paths.map((path) => [path, page(`Note ${path}`, { text: "plover" })])),
    "/birds": page("Birds", { text: "tern ".repeat(9), links: ["/tax", "/near", "/nearer", "/gone", "/private"] }),
    "/tax": page("Tax", { text: "Invoices are due in March." }),
    "/near": page("Near", { text: "tern tern" }),
    "/nearer": page("Nearer", { text: "tern tern tern" }),
    "/gone": page("Gone soon", { text: "tern ".repeat(9) }),
    "/private": page("Private", { text: "tern ".repeat(9), head: '<meta name="robots" content="noindex">' }),
    "/clinic": "<title>Illness</title><p>A physician visits sick patients at the clinic.</p>",
    "/catalogue": page("Catalogue", { text: `${"tern ".repeat(9)}</p>${SEARCH_FORM}<p>` }),
  });
  await using space = workspace();
  await using browser = await openTab();
  const server = await serve(space);
  const { tab, press } = browser;
  const at = (path) => site.origin + path;
  await Promise.all([
    server.crawl({ id: "notes", seeds: [site.home], item: ".offer", field: ["name=b", "price=i"] }),
    server.crawl({ id: "birds", seeds: [at("/birds")], topics: TOPICS, maxPages: 6 }),
    server.crawl({ id: "hunt", seeds: [at("/catalogue")], topics: [rule("tern")], goal: "forms", keep: "all" }),
  ]);
  await tab.goto(server.link);
  const open = (id, query = {}) => tab.goto(`${server.origin}/#/crawls/${id}/pages?${new URLSearchParams(query)}`);
  const texts = (selector) => tab.locator(selector).allTextContents();
  const row = (path) => tab.locator(`.result[data-url="${at(path)}"]`);
  const reading = (title) => tab.locator(".reader h2").getByText(title, { exact: true }).waitFor();
  const verdict = (whose, ...pressed) =>
    tab.waitForFunction(
      (expected) =>
        String([...document.querySelectorAll('.whose, .marks [aria-pressed="true"]')].map((e) => e.textContent)) ===
          expected,
      String([whose, ...pressed]),
    );
  const topicButton = (name) => tab.locator(".marks").getByRole("button", { name, exact: true });

  await t.step("a page has its headings, lists, tables and code, and loads nothing", async () => {
    await tab.setViewportSize(PHONE);
    await open("notes", { url: at("/manual") });
    await tab.locator(".prose").getByRole("heading", { name: "Modes" }).waitFor();
    assert.deepEqual(await texts(".prose li li"), ["Inner item"]);
    assert.deepEqual(await texts(".prose td"), ["Share", "", "X".repeat(90)]);
    assert.deepEqual(await texts(".prose pre"), ["if (held) {\n    wait();\n}\n"]);
    assert.deepEqual(await tab.locator(".prose a").evaluateAll((links) => links.map(({ href }) => href)), [at("/1")]);
    assert.match((await texts(".prose"))[0], /<b>this<\/b>.*Image: A map/s);
    assert.deepEqual(await texts(".page-facts dd"), ["text/html", "Tern Society", "Scope", "90"]);
    assert(await tab.locator(".wide:has(table)").evaluate((box) => box.scrollWidth > box.clientWidth));
    assert.equal(await tab.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
  });

  await t.step("the place in the list survives reading a page, and a reload", async () => {
    for (const size of [PHONE, DESKTOP]) {
      await tab.setViewportSize(size);
      await open("notes", size === PHONE ? {} : { q: "plover" });
      await tab.locator(".result").nth(50).waitFor({ state: "detached" });
      await press("button", "Show more");
      const far = tab.locator(".result").nth(58);
      await far.evaluate((row) => row.scrollIntoView({ block: "center" }));
      if (size === DESKTOP) await tab.evaluate(() => scrollTo(0, 0));
      const { y } = await far.boundingBox();
      const isBack = () =>
        tab.waitForFunction(
          (y) => Math.abs(document.querySelectorAll(".result")[58]?.getBoundingClientRect().y - y) < 2,
          y,
        );
      await far.click();
      await tab.locator(".prose").waitFor();
      if (size === PHONE) await press("link", "Back to the list");
      await isBack();
      await tab.reload();
      await isBack();
    }
  });

  await t.step("a search has a count and more results, and says how to search by meaning", async () => {
    await open("notes", { q: "note" });
    await tab.locator(".result").nth(50).waitFor({ state: "detached" });
    await tab.getByText(/70 pages match.*--encoder/).waitFor();
    await press("button", "Show more");
    await tab.locator(".result").nth(69).waitFor();
  });

  await t.step({
    name: "with an encoder, a search is by meaning too, unless it is switched to words",
    ignore: !hasEncoder,
    async fn() {
      await server.crawl({ id: "meant", seeds: [at("/clinic")], encoder: "english" });
      await open("meant", { q: "doctor" });
      await tab.locator(".result", { hasText: "Illness" }).waitFor();
      await press("link", "Words only");
      await tab.locator(".result").waitFor({ state: "detached" });
      await press("link", "Meaning and words");
      await tab.locator(".result", { hasText: "Illness" }).waitFor();
    },
  });

  await t.step("fields are columns, and items are rows", async () => {
    await open("notes", { q: "modes" });
    await press("link", "Table");
    await tab.getByRole("columnheader", { name: "price" }).waitFor();
    assert.deepEqual(await texts(".columns tbody tr > *"), ["Manual", "Scope", "90", "Hide", "40"]);
  });

  await t.step("a passed-over page is found by a word of a text that was not stored", async () => {
    await open("birds");
    await press("link", "Passed over");
    await tab.getByRole("searchbox", { name: "passed-over" }).fill("invoice");
    await tab.getByText(/1 page matches.*its main words/).waitFor();
    const exported = await (await server.fetch("/api/crawls/birds/export?what=rejected&search=invoice")).text();
    assert.deepEqual(jsonLines(exported).map(({ url }) => url), [at("/tax")]);
    await row("/tax").click();
    await tab.getByText("Its text was not stored").waitFor();
  });

  await t.step("Relevant fetches and keeps it though the budget is spent, and it is no change", async () => {
    await open("birds", { kept: "false", url: at("/tax") });
    await topicButton("tern").click();
    await tab.locator(".prose", { hasText: "Invoices" }).waitFor();
    await server.ended("birds");
    assert(jsonLines(await (await server.fetch("/api/crawls/birds/export")).text()).some((p) => p.url === at("/tax")));
    site.routes["/gone"] = { status: 410 };
    await server.post("/birds/recrawl", { all: true });
    await server.ended("birds");
    assert.deepEqual((await server.get("/birds/changes")).items.map(({ url }) => url), [at("/gone")]);
  });

  await t.step("each passed-over page says why, and one that is gone has no score", async () => {
    await open("birds");
    await row("/birds").waitFor();
    await press("link", "Passed over");
    const tags = (path) => row(path).locator(".tag").allTextContents();
    await row("/near").waitFor();
    assert.deepEqual(await tags("/gone"), ["Gone"]);
    assert.deepEqual([(await tags("/private"))[0], (await tags("/near"))[0]], ["Noindex", "Off topic"]);
  });

  await t.step("the buttons show whose verdict it is, topics toggle one by one, and a mark is cleared", async () => {
    await open("birds", { url: at("/birds") });
    await verdict("The model's verdict", "tern");
    await topicButton("gull").click();
    await verdict("Your mark", "tern", "gull");
    await topicButton("tern").click();
    await verdict("Your mark", "gull");
    await press("button", "Clear the mark");
    await verdict("The model's verdict", "tern");
  });

  await t.step("a review goes by keyboard from the least sure page on, and leaves out those with a mark", async () => {
    await open("birds");
    await press("link", "To review");
    await reading("Nearer");
    assert.deepEqual((await texts(".result strong")).toSorted(), ["Birds", "Near", "Nearer"]);
    const [, second] = await texts(".result strong");
    await tab.keyboard.press("n");
    await reading(second);
    await row("/nearer").getByText("Marked not relevant").waitFor();
    assert.equal((await server.get("/birds/pages?unsure=true")).items.length, 2);
  });

  await t.step("Not relevant takes a hunt's form out, and says why the page stays", async () => {
    assert.equal((await server.get("/hunt/forms")).items.length, 1);
    await open("hunt", { url: at("/catalogue") });
    await reading("Catalogue");
    await press("button", "Not relevant");
    await tab.getByText(/keeps every page.*left the directory/).waitFor();
    assert.deepEqual((await server.get("/hunt/forms")).items, []);
  });

  assert.deepEqual(browser.errors, []);
  assert.deepEqual(browser.requested.filter((url) => new URL(url).origin !== server.origin), []);
});
