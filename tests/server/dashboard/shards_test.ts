// A shard's folder, in the dashboard.
import assert from "node:assert/strict";
import { ignore as lacksBrowser } from "../../support/browser.ts";
import { findNatsServer, startNats } from "../../support/fleet.ts";
import { FAST, workspace } from "../../support/godwit.ts";
import { fan, serveSite } from "../../support/site.ts";
import { serve } from "../serving.ts";
import { openTab } from "./tab.ts";

const ignore = lacksBrowser || !findNatsServer();

Deno.test("the overview of a shard says whose counts it shows", { ignore }, async () => {
  await using site = await serveSite(fan(["/a", "/b"]));
  await using space = workspace();
  await using browser = await openTab();
  const nats = await startNats(space, { flags: ["-js"] });
  const flags = [...FAST, "--cluster", `nats://127.0.0.1:${nats.port}/test`];
  await Promise.all([
    space.run("crawl", site.home, ...flags, "--shard", "1/2"),
    space.run("crawl", site.home, ...flags, "--shard", "2/2", "--dir", "other"),
  ]);
  const server = await serve(space);
  const { tab } = browser;
  await tab.goto(`${server.origin}/#token=${server.token}`);
  const card = tab.locator(".card", { hasText: "The counts are those of all shards." });
  await card.waitFor();
  const rows = await card.locator("tbody tr").evaluateAll((rows) =>
    rows.map(({ cells }) => Array.from(cells, ({ textContent }) => textContent))
  );
  assert.equal(rows[0][1], "This folder");
  assert.match(rows[1][1], /^Ended /);
  assert.deepEqual(rows.map(([, , pages]) => pages).sort(), ["0", "3"]);
  assert.deepEqual(browser.errors, []);
});
