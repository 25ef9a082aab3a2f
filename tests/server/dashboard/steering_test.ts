// Waits, limits, seeds and the buttons that steer a crawl, in the dashboard.
import assert from "node:assert/strict";
import { ignore } from "../../support/browser.ts";
import { until, workspace } from "../../support/godwit.ts";
import { fan, numbered, plain, prose, serveSite } from "../../support/site.ts";
import { heldRoute, serve } from "../serving.ts";
import { DESKTOP, openTab, PHONE } from "./tab.ts";

Deno.test("a user steers crawls in the dashboard", { ignore }, async (t) => {
  await using space = workspace();
  await using browser = await openTab();
  const server = await serve(space);
  const { tab, press, state } = browser;
  const dialog = tab.getByRole("dialog");
  const see = (text) => tab.locator("main").getByText(text).first().waitFor();
  const focused = () => tab.evaluate(() => document.activeElement.textContent);
  async function open(id, options) {
    await server.create({ id, sitemaps: false, ...options });
    await tab.evaluate((id) => location.hash = `#/crawls/${id}/overview`, id);
    await tab.getByRole("heading", { name: id, exact: true }).waitFor();
  }
  await tab.goto(server.link);

  await t.step("a long delay shows as a wait, and a new one holds at once", async () => {
    await using site = await serveSite(fan(["/a"]));
    await open("slow", { seeds: site.home, delay: 500 });
    await state("Waiting");
    await see(`Waiting for ${site.host}: the crawl's own delay is 500 s between requests; `);
    assert.match((await space.attempt("status", "--dir", "crawl/slow")).stdout, /Waiting .* own delay is 500 s.* left/);
    await press("button", "Limits");
    assert.equal(await dialog.getByLabel("Delay").inputValue(), "500s");
    await dialog.getByLabel("Delay").fill("5ms");
    await press("button", "Save");
    await state("Done");
    assert.deepEqual(site.asked(), ["/", "/a"]);
  });

  await t.step("Crawl more says so when nothing is left", async () => {
    await press("button", "Crawl more");
    await dialog.getByText("Nothing is left to crawl").waitFor();
    await press("button", "Cancel");
  });

  await t.step("a deleted crawl's delay holds up no other", async () => {
    await using site = await serveSite(fan([]));
    await server.create({ id: "first", seeds: site.home, delay: 500 });
    await until(() => site.count("/robots.txt"));
    await open("second", { seeds: site.home });
    await see("another crawl of it has a delay of 500 s");
    await server.call("DELETE", "/first");
    await state("Done");
  });

  await t.step("a failed crawl shows its reason, and Try again asks for robots.txt anew", async () => {
    await using site = await serveSite({ ...fan([]), "/robots.txt": plain("User-agent: *\nDisallow: /") });
    await open("banned", { seeds: site.home });
    await state("Failed");
    await tab.locator(".page > .alert", { hasText: `${site.home}: forbidden by robots.txt` }).waitFor();
    await see("Start from a page that robots.txt allows");
    site.routes["/robots.txt"] = plain("");
    await press("button", "Try again");
    await state("Done");
  });

  await t.step("a second press on Pause does not resume, and the focus stays on Export", async () => {
    await using site = await serveSite({ ...fan(["/held"]), "/held": heldRoute().route });
    await open("paused", { seeds: site.home });
    const { x, y } = await tab.getByRole("button", { name: "Pause" }).boundingBox();
    await tab.mouse.click(x + 20, y + 10);
    await state("Paused");
    const before = browser.requested.length;
    await tab.mouse.click(x + 20, y + 10);
    await tab.keyboard.press("Enter");
    assert.equal(await focused(), "Pause");
    await tab.getByRole("button", { name: "Export" }).focus();
    await server.post("/paused/stop");
    await state("Done");
    assert.equal(await focused(), "Export");
    assert(!browser.requested.slice(before).some((url) => url.endsWith("/resume")));
  });

  await t.step("a seed that is added to a stopped crawl fetches nothing", async () => {
    await using site = await serveSite({ ...fan(["/held"]), "/held": heldRoute().route });
    await open("stopped", { seeds: site.home });
    await until(() => site.count("/held"));
    await press("button", "Stop");
    await state("Done");
    site.routes["/held"] = [];
    await press("button", /seeds/i);
    await dialog.getByRole("textbox").fill(`${site.origin}/new`);
    await press("button", "Add");
    await tab.getByText("The seeds wait").waitFor();
    await server.ended("stopped");
    assert.deepEqual(site.asked(), ["/", "/held"]);
    await see("It was stopped.");
  });

  await t.step("a mark on a stopped crawl fetches that page alone", async () => {
    await using site = await serveSite({ ...fan(["/held"]), "/held": heldRoute().route });
    await open("marked", { seeds: site.home, topic: "glaciers", strategy: "breadth-first" });
    await until(() => site.count("/held"));
    await press("button", "Stop");
    await state("Done");
    site.routes["/held"] = [];
    await server.post("/marked/examples", { examples: [{ url: site.home, topics: ["glaciers"] }] });
    await server.ended("marked");
    assert.equal(site.count("/held"), 1);
    const { kept, queued, state: ending } = (await server.get("/marked")).status;
    assert.deepEqual([kept, queued, ending], [1, 1, "stopped"]);
    await server.post("/marked/resume");
    await until(() => site.count("/held") === 2);
    await server.ended("marked");
  });

  await t.step("a banned seed that is added again to a running crawl meets the new robots.txt", async () => {
    const held = heldRoute();
    await using site = await serveSite({
      ...fan(["/held"]),
      "/held": held.route,
      "/robots.txt": plain("User-agent: *\nDisallow: /banned"),
      "/banned": [],
    });
    const banned = `${site.origin}/banned`;
    await open("lifted", { seeds: [site.home, banned] });
    await until(async () => site.count("/held") && (await server.get("/lifted")).status.failed.robots);
    site.routes["/robots.txt"] = plain("");
    await server.post("/lifted/seeds", { seeds: [banned] });
    await until(() => site.count("/banned"));
    held.open();
    await state("Done");
  });

  await t.step("Crawl more goes one link deeper, and runs the scripts of empty pages", async () => {
    const script = `app.innerHTML = ${JSON.stringify(`<p>${prose("Built")}</p>`)}`;
    const shell = `<!doctype html><title>App</title><div id="app"></div><script src="/app.js"></script>`;
    await using site = await serveSite({
      ...fan(["/app"]),
      "/app": shell,
      "/app.js": plain(script, "text/javascript"),
    });
    await open("deeper", { seeds: site.home, maxDepth: 0 });
    for (
      const [label, path] of [["Go one link deeper, to 1 URL", "/app"], ["Run the scripts of 1 empty page", "/app.js"]]
    ) {
      await until(async () => (await server.get("/deeper")).state === "done");
      await state("Done");
      await press("button", "Crawl more");
      await dialog.getByLabel(label).check();
      await press("button", "Go on");
      await until(() => site.count(path));
      await server.ended("deeper");
      await tab.reload();
    }
    assert.equal((await server.get("/deeper")).status.shells, 0);
  });

  await t.step("Crawl more refuses a spent budget, and offers documents", async () => {
    const routes = {
      ...fan(["/notes.md", ...numbered("/p", 4)]),
      "/notes.md": plain("# Notes\n\nTerns.", "text/markdown"),
    };
    await using site = await serveSite(routes);
    await open("more", { seeds: site.home, maxPages: 3 });
    await state("Done");
    await press("button", "Crawl more");
    for (const budget of ["2", "3"]) {
      await dialog.getByLabel("Page budget").fill(budget);
      await press("button", "Go on");
      await dialog.getByText(budget === "2" ? "above the 3 spent" : "above the 3 pages spent").waitFor();
    }
    await dialog.getByLabel("Page budget").fill("20");
    await dialog.getByLabel("Read 1 document").check();
    await press("button", "Go on");
    await see("No URL is left");
    assert.equal((await server.get("/more")).status.kept, 6);
  });

  await t.step("a dead seed is a failure and no lasting error, and can be removed", async () => {
    await using site = await serveSite(fan([]));
    // A failure of TLS is given up sooner than a refused connection.
    await using dead = await serveSite({});
    const seed = `https://${dead.host}/`;
    await open("dead", { seeds: [site.home, seed], topic: "glaciers" });
    await state("Done");
    await see("1 seed could not be reached");
    assert(!await tab.locator(".page > .alert").isVisible());
    await press("link", /^Failures/);
    await press("button", `Remove seed ${seed}`);
    await tab.getByText("could not be reached").waitFor({ state: "detached" });
    assert.deepEqual((await server.get("/dead/seeds")).items.map(({ url }) => url), [site.home]);
    assert.equal((await server.get("/dead")).status.state, "exhausted");
  });

  await t.step("a crawl that keeps nothing gets advice", () => see("Try words that such pages would use"));

  await t.step("on a phone, every number of an agent is in view", async () => {
    await tab.setViewportSize(PHONE);
    await press("link", "Overview");
    const cells = tab.locator(".card", { hasText: "Agents" }).locator("td.numeric");
    await cells.first().waitFor();
    const isCut = (cell) =>
      cell.getBoundingClientRect().right > cell.closest(".table").getBoundingClientRect().right + 1;
    assert.deepEqual(await Promise.all((await cells.all()).map((cell) => cell.evaluate(isCut))), [false, false, false]);
    await tab.setViewportSize(DESKTOP);
  });

  assert.deepEqual(browser.errors, []);
});
