import assert from "node:assert/strict";
import { text } from "node:stream/consumers";
import { workspace } from "../support/godwit.ts";
import { page, serveSite } from "../support/site.ts";

const fares = (euros) => page("Fares", { text: `A ticket for the ferry costs ${euros} euros.` });

Deno.test("a recrawl posts in the named format, and reports what is refused for good", async () => {
  const posts = [];
  await using hook = await serveSite({
    "/in": async ({ request }) => (posts.push(JSON.parse(await text(request))), { status: 404, body: "no_service" }),
  });
  await using site = await serveSite({ "/": fares(12) });
  await using space = workspace();
  await space.crawl(site.home);
  site.routes["/"] = fares(19);
  const { stderr } = await space.run("recrawl", "--webhook", `${hook.origin}/in`, "--webhook-format", "slack");
  assert.equal(posts.length, 1);
  assert(posts[0].text.includes("19") && posts[0].text.includes(`\nFares\n${site.home}`));
  assert.match(stderr, /404 \(no_service\)[^]*Gave up 1 alarm /);
  assert.match((await space.run("status")).stdout, /1 significant change[^]*Webhook +1 alarm refused and given up/);
});
