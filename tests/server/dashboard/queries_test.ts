// Queries through forms, in the dashboard.
import assert from "node:assert/strict";
import { searchSite } from "../../../datasets/search_site.ts";
import { ignore } from "../../support/browser.ts";
import { jsonLines, workspace } from "../../support/godwit.ts";
import { serveSite } from "../../support/site.ts";
import { serve } from "../serving.ts";
import { openTab, PHONE } from "./tab.ts";

Deno.test("a user has a crawl query its forms, and sees what each query brought", { ignore }, async () => {
  const records = ["Tern", "Gull", "Knot"].map((title) => ({ title, text: "One of the animals of the shore." }));
  const answer = searchSite(records, { pageSize: 2, cutOff: 10, isRanked: false });
  await using site = await serveSite({
    "*": ({ path }) => answer(new URL(path, "http://site.test")) ?? { status: 404 },
  });
  await using space = workspace();
  await using browser = await openTab();
  const server = await serve(space);
  const { tab, press, state } = browser;
  const { id } = await server.crawl({ seeds: [site.home] });
  await tab.goto(`${server.origin}/#token=${server.token}`);
  await state("Done");
  assert.equal(await tab.getByRole("link", { name: "Queries" }).count(), 0);

  await press("button", "Crawl more");
  await tab.getByLabel("Query 1 search form").check();
  await tab.getByLabel("Page budget").fill("2");
  await press("button", "Go on");
  await tab.getByRole("link", { name: "Queries" }).waitFor();
  await tab.getByText("The page budget is spent.").waitFor();
  await press("button", "Crawl more");
  await tab.getByText("The search forms may have more records.").waitFor();
  await tab.getByLabel("Page budget").fill("100");
  await press("button", "Go on");
  await tab.getByText("No URL is left to fetch.").waitFor();
  await server.ended(id);
  await state("Done");
  await press("link", /^Forms/);
  await tab.getByText("it has stopped giving new records").waitFor();
  await press("link", "Gave 3 records");
  await tab.locator(".query", { hasText: "animals" }).getByText("3 results, 3 new").waitFor();
  await tab.setViewportSize(PHONE);
  assert(await tab.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  assert.equal(await tab.locator(".tabs a").evaluateAll((links) => new Set(links.map((a) => a.offsetTop)).size), 1);

  await press("button", "Export");
  await tab.getByText(/The file will hold \d+ queries/).waitFor();
  const [file] = await Promise.all([tab.waitForEvent("download"), press("button", "Download")]);
  assert(jsonLines(Deno.readTextFileSync(await file.path())).some(({ values }) => values.q === "animals"));

  await tab.evaluate(() => location.hash = "#/new");
  assert.equal(await tab.getByLabel("Query search forms").getAttribute("name"), "submitForms");
  assert.deepEqual(browser.errors, []);
});
