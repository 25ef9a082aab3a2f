import assert from "node:assert/strict";
import { Simulation } from "../../support/simulation.ts";

const ROBOTS = "http://site-0.test/robots.txt";

function askFor(simulation, seconds) {
  const html = `User-agent: *\nCrawl-delay: ${seconds}`;
  simulation.web.replies.set(ROBOTS, { status: 200, headers: [["content-type", "text/plain"]], html });
}

// The longer delays outlast a URL's wait in the agent, and the agent's memory of an idle host.
for (const seconds of [2, 7, 120]) {
  Deno.test(`a Crawl-delay of ${seconds} s also holds between robots.txt and the first page`, async () => {
    using simulation = new Simulation({ seed: 1, hosts: 1, size: 3 });
    askFor(simulation, seconds);
    await simulation.startCoordinator({ delay: 0, sitemaps: false });
    assert.equal((await simulation.finish()).reason, "exhausted");
    const { requests, web } = simulation;
    const tdmrep = ROBOTS.replace("robots.txt", ".well-known/tdmrep.json");
    assert.deepEqual(requests.map(({ url }) => url).sort(), [...web.urls, ROBOTS, tdmrep].sort());
    const gaps = requests.slice(1).map(({ at }, index) => at - requests[index].at);
    assert(gaps.every((gap) => gap >= 1000 * seconds - 1), `${gaps}`);
  });
}

Deno.test("a Crawl-delay too long to wait for ends the run, and a later run gets the first page", async () => {
  using simulation = new Simulation({ seed: 1, hosts: 1, size: 1 });
  askFor(simulation, 16 * 60);
  await simulation.startCoordinator({ delay: 0, sitemaps: false });
  assert.equal((await simulation.finish()).reason, "paused");
  await simulation.wait(16 * 60_000);
  for (const name of simulation.agentNames) simulation.restartAgent(name);
  await simulation.startCoordinator();
  await simulation.finish();
  assert.deepEqual(simulation.requests.map(({ url }) => url), [ROBOTS, ...simulation.web.urls]);
});
