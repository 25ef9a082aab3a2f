import assert from "node:assert/strict";
import { Simulation } from "../support/simulation.ts";

const CRAWL = { delay: 0, sitemaps: false };
const HOME = "http://site-0.test/0";
const ROBOTS = "http://site-0.test/robots.txt";

const oneSite = () => new Simulation({ seed: 1, hosts: 1, size: 3, agents: ["a"] });

/** Cause → the options, a reply, and the least and most seconds that are left after 8. */
const WAITS = {
  "delay": [{ delay: 500 }, [], [490, 495]],
  "crawl-delay": [{ delay: 1 }, [ROBOTS, { status: 200, html: "User-agent: *\nCrawl-delay: 60" }], [50, 55]],
  "retry-after": [{}, [HOME, { status: 429, headers: [["retry-after", "120"]] }], [110, 115]],
  "back-off": [{ retries: 0 }, [], [0, 8]],
  "retry": [{ retries: 9 }, [HOME, { status: 500 }], [0, 16]],
  "down": [{}, [ROBOTS, { status: 500 }], [0, 3]],
  "slow": [{}, []],
  "no-agent": [{ pin: ["site-0.test=elsewhere"] }, []],
};

for (const [cause, [options, [url, reply], range]] of Object.entries(WAITS)) {
  Deno.test(`the status shows a wait whose cause is ${cause}`, async () => {
    using simulation = oneSite();
    const { replies } = simulation.web;
    if (url) replies.set(url, reply);
    if (cause === "slow") simulation.latency = () => 20_000;
    const seeds = Array.from({ length: 9 }, (_, index) => ({ url: `${HOME}${index}`, schemeGuessed: false }));
    for (const { url } of seeds) replies.set(url, { status: 503 });
    await simulation.startCoordinator(
      { ...CRAWL, ...options },
      cause === "back-off" && { starts: { seeds, examples: [] } },
    );
    await simulation.wait(8000);
    const [{ secondsLeft, ...wait }, ...others] = simulation.status.waits;
    assert.deepEqual([wait.host, wait.cause, others], ["site-0.test", cause, []]);
    assert(range ? secondsLeft >= range[0] && secondsLeft <= range[1] : secondsLeft === null, `${secondsLeft}`);
  });
}

Deno.test("a crawl at a usual pace shows no wait", async () => {
  using simulation = new Simulation({ seed: 1, hosts: 1, size: 30, agents: ["a"] });
  await simulation.startCoordinator({ ...CRAWL, delay: 0.5 });
  await simulation.finish((second) => second > 1 && assert.deepEqual(simulation.status.waits, []));
});

Deno.test("a restart keeps the crawl's delay, at its new length", async () => {
  using simulation = oneSite();
  for (const delay of [500, 500, 30]) {
    await simulation.startCoordinator({ ...CRAWL, delay });
    await simulation.wait(5000);
  }
  await simulation.finish();
  const [first, second] = simulation.requests;
  assert(second.at - first.at >= 30_000 && second.at - first.at < 32_000, `${second.at - first.at}`);
});

Deno.test("what a site has asked for outlasts the crawl that was told", async () => {
  using simulation = oneSite();
  simulation.web.replies.set(ROBOTS, { status: 200, html: "User-agent: *\nCrawl-delay: 60" });
  await simulation.startCoordinator({ ...CRAWL, delay: 500 });
  await simulation.wait(5000);
  simulation.coordinator.stop();
  const next = await simulation.startOtherCrawl(CRAWL);
  await simulation.wait(50_000);
  assert.deepEqual([simulation.requests.length, next.coordinator.status.waits[0].cause], [1, "crawl-delay"]);
  await simulation.wait(10_000);
  assert.equal(simulation.requests.length, 2);
});

Deno.test("a seed whose site is down fails with the run, and the next run tries it again", async () => {
  using simulation = oneSite();
  simulation.web.replies.set(ROBOTS, { failure: "connection" });
  await simulation.startCoordinator(CRAWL);
  assert.equal((await simulation.finish()).reason, "unreachable");
  assert.deepEqual([simulation.status.failed, simulation.status.requested], [{ "site-down": 1 }, 0]);
  simulation.web.replies.delete(ROBOTS);
  await simulation.startCoordinator(CRAWL, { starts: { seeds: [], examples: [] } });
  await simulation.finish();
  assert.deepEqual([simulation.status.failed, simulation.status.pages], [{}, 3]);
});
