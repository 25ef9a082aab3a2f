// A crawl from its start to its deletion, in the dashboard.
import assert from "node:assert/strict";
import { ignore } from "../../support/browser.ts";
import { jsonLines, workspace } from "../../support/godwit.ts";
import { page, serveSite } from "../../support/site.ts";
import { heldRoute, serve } from "../serving.ts";
import { openTab } from "./tab.ts";

const MARKUP = '<img src=x onerror="document.title=1"><b>Bird migration</b>';
const ESCAPED = MARKUP.replaceAll("<", "&lt;");
const FORM = '<form action="javascript:go()"><input type="search" name="q"><button>Search birds</button></form>';

function article(news) {
  const text = `${"Bird migration takes godwits over the sea. ".repeat(6)}</p><p>${news} ${ESCAPED}</p>${FORM}<p>`;
  return page(ESCAPED, { text });
}

Deno.test("a user starts a crawl in the dashboard and works with it", { ignore }, async (t) => {
  const slow = heldRoute();
  await using site = await serveSite({
    "/": page("Bird migration", { links: ["/birds", "/slow", "/lost"], text: "All about bird migration. ".repeat(5) }),
    "/birds": article("The stopover lasts three days."),
    "/slow": slow.route,
  });
  await using space = workspace({ GODWIT_TOKEN: "" });
  await using browser = await openTab();
  const server = await serve(space);
  const { tab, press, state } = browser;

  await t.step("a wrong option is named beside its field", async () => {
    await tab.goto(server.link);
    await tab.getByLabel("Seeds", { exact: true }).fill(site.home);
    await tab.getByLabel("Topics").fill("bird migration");
    await tab.getByLabel("Page budget").fill("many");
    await press("button", "Start crawling");
    await tab.locator("[name=maxPages][aria-invalid]:focus + .fault", { hasText: "whole number" }).waitFor();
  });

  await t.step("it runs, pauses and ends in view", async () => {
    await tab.getByLabel("Page budget").fill("10");
    await tab.keyboard.press("Enter");
    await state(/Crawling|Waiting/);
    await press("button", "Pause");
    await state("Paused");
    slow.open();
    await press("button", "Resume");
    await state("Done");
    await tab.getByText(/relevant after 3 pages/).waitFor();
  });

  await t.step("a search result opens by keyboard, and its markup shows as text", async () => {
    await press("link", /^Pages/);
    await tab.getByRole("searchbox").waitFor();
    await tab.keyboard.type("/stopover");
    await tab.locator(".result", { has: tab.locator("mark", { hasText: "stopover" }) }).press("Enter");
    assert.equal(await tab.locator(".reader h2").textContent(), MARKUP);
    assert((await tab.locator(".prose").textContent()).includes(MARKUP));
    assert.equal(await tab.locator("main img").count(), 0);
  });

  await t.step("a mark is stored", async () => {
    await press("button", /^Relevant/);
    await tab.getByRole("button", { name: "Relevant", pressed: true }).waitFor();
    assert.deepEqual((await server.get(`/bird-migration/page?url=${site.origin}/birds`)).mark, ["bird migration"]);
    await state("Done");
  });

  await t.step("forms and failures are listed, and a script is no link", async () => {
    await press("link", /^Forms/);
    await tab.locator(".request", { hasText: "javascript:" }).waitFor();
    assert.equal(await tab.locator('[href^="javascript"], .record form, main img').count(), 0);
    await press("link", /^Failures/);
    await tab.locator(".failure", { hasText: "/lost" }).getByText("404 Not Found").waitFor();
  });

  await t.step("a recrawl's change shows side by side", async () => {
    site.routes["/birds"] = article("The stopover lasts eleven days.");
    await press("link", /^Changes/);
    await press("button", "Recrawl");
    await tab.getByRole("dialog").getByRole("button", { name: "Recrawl" }).click();
    assert.equal(await tab.locator(".diff td.removed:first-child del").textContent(), "three");
    assert.equal(await tab.locator(".diff td.added:last-child ins").textContent(), "eleven");
    await state("Done");
  });

  await t.step("a schedule is set and cleared, and the feed's address works until it is revoked", async () => {
    await press("button", "Schedule");
    await tab.getByLabel("Every", { exact: true }).fill("360min");
    await press("button", "Save");
    await tab.getByText(/Recrawls every 6h\. Next: /).waitFor();
    await press("button", "Schedule");
    await press("button", "Clear the schedule");
    await tab.getByText("Recrawls every").waitFor({ state: "detached" });
    await press("button", "Feed");
    const address = await tab.getByRole("textbox", { name: "Address" }).inputValue();
    assert.match(await (await fetch(address)).text(), /eleven/);
    await press("button", "Revoke the address");
    await tab.getByRole("dialog").waitFor({ state: "detached" });
    assert.equal((await (await fetch(address)).json()).status, 401);
  });

  await t.step("it is exported and deleted", async () => {
    await press("button", "Export");
    const [download] = await Promise.all([tab.waitForEvent("download"), press("button", "Download")]);
    assert(jsonLines(Deno.readTextFileSync(await download.path())).some(({ title }) => title === MARKUP));
    await press("button", "Delete");
    await press("button", "Delete the crawl");
    await tab.getByRole("heading", { name: "Start your first crawl" }).waitFor();
  });

  await t.step("no script failed, nothing came from outside, and no URL held the token", () => {
    assert.deepEqual(browser.errors, []);
    const isStray = (url) => new URL(url).origin !== server.origin || url.split("#")[0].includes(server.token);
    assert.deepEqual(browser.requested.filter(isStray), []);
    assert(!tab.url().includes(server.token));
  });
});

Deno.test(
  "the dashboard asks for the token, shows the demo, and says when the server is gone",
  { ignore },
  async () => {
    await using space = workspace();
    await using browser = await openTab();
    const server = await serve(space, ["--demo"]);
    const { tab } = browser;
    const policy = (await tab.goto(server.origin)).headers()["content-security-policy"];
    assert.match(policy, /^default-src 'none'; script-src 'self';/);
    for (const [token, outcome] of [["wrong", "refused the token"], [server.token, "harvest rate"]]) {
      await tab.getByLabel("Token").fill(token);
      await tab.keyboard.press("Enter");
      await tab.getByText(outcome).waitFor();
    }
    server.job.kill();
    await tab.getByText("cannot be reached").waitFor();
    assert.deepEqual(browser.errors, []);
  },
);
