import assert from "node:assert/strict";
import { recrawlEvery } from "../../service/recrawl.ts";
import { workspace } from "../support/godwit.ts";
import { fan, serveSite } from "../support/site.ts";

const HOUR = 3_600_000;

Deno.test("after each sleep of the machine, a watch runs one round and then waits", async () => {
  await using site = await serveSite(fan([]));
  await using space = workspace();
  await space.crawl(site.home);

  // In a sleep the wall clock moves on, and the monotonic one does not.
  const realNow = Date.now;
  let sleptMs = 0;
  Date.now = () => realNow() + sleptMs;
  using _restore = { [Symbol.dispose]: () => Date.now = realNow };

  const events = [];
  const watch = new AbortController();
  const rounds = recrawlEvery(space.dir, { proxy: "" }, HOUR, {
    recrawl: { all: true },
    signal: watch.signal,
    notify: assert.fail,
    onProgress() {},
    onWait() {
      events.push("wait");
      if (events.length > 4) watch.abort();
      sleptMs += 5 * HOUR;
    },
  });
  for await (const _ of rounds) if (events.push("round") > 5) break;
  assert.deepEqual(events, ["round", "wait", "round", "wait", "round", "wait"]);
});
