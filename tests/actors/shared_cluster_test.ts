import assert from "node:assert/strict";
import { Simulation } from "../support/simulation.ts";

const CRAWL = { scope: "web", delay: 0.2, sitemaps: false };
const DAMAGED = Uint8Array.of(1, 2, 3);

Deno.test("an error in training ends only its own crawl", async () => {
  using simulation = new Simulation({ seed: 1, size: 60 });
  await simulation.startCoordinator({ ...CRAWL, topic: "glaciers" });
  const broken = await simulation.startOtherCrawl(
    { ...CRAWL, topic: "glaciers" },
    (store) => store.settings.set("learner", { saved: DAMAGED, through: 0 }),
  );
  assert.equal((await simulation.finish()).reason, "exhausted");
  assert.equal(simulation.status.pages, 60);
  assert(broken.error instanceof Error);
  assert.equal(broken.store.counters.get("pages"), 0);
});

Deno.test("an error in an agent ends only its own crawl, and names the agent", async () => {
  using simulation = new Simulation({ seed: 1, size: 60, agents: ["a"] });
  await simulation.startCoordinator(CRAWL);
  const broken = await simulation.startOtherCrawl(
    { ...CRAWL, topic: "glaciers", strategy: "breadth-first" },
    (store) => store.settings.setModel({ judge: DAMAGED, ranker: new Uint8Array(), through: 0 }),
  );
  assert.equal((await simulation.finish()).reason, "exhausted");
  assert.equal(simulation.status.pages, 60);
  assert.match(broken.error.message, /^The agent a failed: /);
});

for (const delay of [0.05, 3]) {
  Deno.test(`two crawls that pin one host to different agents take turns, at a delay of ${delay} s`, async () => {
    const size = delay > 1 ? 40 : 400;
    using simulation = new Simulation({ seed: 2, hosts: 1, size, agents: ["a", "b"] });
    await simulation.startCoordinator({ ...CRAWL, delay, pin: ["site-0.test=a"] });
    const other = await simulation.startOtherCrawl({ ...CRAWL, delay, pin: ["site-0.test=b"] });
    await simulation.finish();

    const { requests } = simulation;
    const shareOfB = requests.slice(0, size).filter(({ agent }) => agent === "b").length / size;
    assert(shareOfB > 0.3 && shareOfB < 0.7, `${shareOfB}`);
    assert(requests.slice(1).every(({ at }, index) => at - requests[index].at >= 1000 * delay - 1));
    assert.deepEqual([simulation.status.migrations, other.coordinator.status.migrations], [0, 0]);
  });
}
