import assert from "node:assert/strict";
import { search } from "../../service/search/search.ts";
import { Simulation } from "../support/simulation.ts";
import { page } from "../support/site.ts";

const HOME = "http://site-0.test/0";
const PAGES = {
  "/a": page("Invoices", { text: "They are due in March." }),
  "/b": page("Office", { text: "We send invoices and reminders." }),
  "/invoice-archive": page("Old papers"),
  "/de": page("Büro", { text: "Wir senden die Rechnungen und die Mahnungen." }).replace('"en"', '"de"'),
  "/kept": page("Glacier invoices", { text: "glacier" }),
  "/stored": page("Glacier tours", { text: "Ask for an invoice." }),
};

Deno.test("passed-over pages are found by their text if it is stored, and else by title, URL and terms", async () => {
  using simulation = new Simulation({ seed: 1, size: 1 });
  for (const [path, html] of Object.entries({ "/0": page("Home", { links: Object.keys(PAGES) }), ...PAGES })) {
    simulation.web.replies.set(new URL(path, HOME).href, {
      status: 200,
      headers: [["content-type", "text/html"]],
      html,
    });
  }
  const topics = [{ name: "ice", terms: [{ term: "glacier", weight: 1 }], limit: 1 }];
  await simulation.startCoordinator({ delay: 0, sitemaps: false, topics });
  await simulation.finish();
  const examples = [{ url: "http://site-0.test/stored", schemeGuessed: false, topics: [] }];
  await simulation.startCoordinator({}, { starts: { seeds: [], examples } });
  await simulation.finish();

  async function found(query, limit = 10) {
    const paths = [];
    for (let cursor = 0; cursor !== null;) {
      const { items, next } = await search(simulation.store, query, { kept: false, limit, cursor });
      paths.push(...items.map(({ url }) => new URL(url).pathname));
      cursor = next;
    }
    return paths;
  }
  const all = await found("invoice");
  assert.deepEqual([all[0], all.slice(1, 3).sort(), all.slice(3)], ["/stored", ["/a", "/invoice-archive"], ["/b"]]);
  for (const limit of [1, 2, 3]) assert.deepEqual(await found("invoice", limit), all);
  assert.deepEqual(await found("the invoice reminder"), ["/b"]);
  assert.deepEqual((await found("invoice -reminders -archive")).sort(), ["/a", "/stored"]);
  assert.deepEqual([await found("Rechnung"), await found("arch*"), await found("zebra")], [["/de"], [
    "/invoice-archive",
  ], []]);
});
