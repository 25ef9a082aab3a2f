import assert from "node:assert/strict";
import { workspace } from "../support/godwit.ts";
import { numbered, serveSite } from "../support/site.ts";
import { serveTwoSubjects, TOPIC } from "./two_subjects.ts";

Deno.test("shark needs a topic, follows a relevant chain to its end, and gives a dull one up", async () => {
  await using site = await serveTwoSubjects(8);
  await using space = workspace();
  assert.equal((await space.attempt("crawl", site.home, "--strategy", "shark")).code, 2);
  await space.crawl(site.home, "--strategy", "shark", "--topic", TOPIC);
  assert(site.count("/bird8") && site.count("/oven3") && !site.count("/oven6"), site.asked().join(" "));
});

for (const strategy of ["pagerank", "hits"]) {
  Deno.test(`after a restart, ${strategy} goes first to the URL that most pages link to`, async () => {
    const hubs = numbered("/hub", 4);
    const routes = Object.fromEntries(hubs.map((hub) => [hub, [`${hub}/leaf`, "/popular"]]));
    await using site = await serveSite({ ...routes, "*": [] });
    await using space = workspace();
    await space.crawl(
      ...hubs.map((hub) => site.origin + hub),
      "--strategy",
      strategy,
      "--max-pages",
      4,
      "--no-sitemaps",
    );
    await space.crawl("--max-pages", 5);
    assert.equal(site.asked().at(-1), "/popular");
  });
}
