import assert from "node:assert/strict";
import { Simulation } from "../../support/simulation.ts";

/** Crawls one page that is served only at a URL with a session id, which URL normalization removes. */
async function crawlWithSessionId(simulation, delay) {
  const { urls: [url], replies } = simulation.web;
  const withSession = `${url}?PHPSESSID=0123456789abcdef0123456789abcdef`;
  replies.set(withSession, replies.get(url));
  replies.set(url, { status: 302, headers: [["location", withSession]] });
  await simulation.startCoordinator({ delay, sitemaps: false });
  await simulation.finish();
  return { url, withSession, requests: simulation.requests.filter((request) => request.url.startsWith(url)) };
}

for (const delay of [1, 7, 60]) {
  Deno.test(`a redirect to a session id is followed once, after a delay of ${delay} s`, async () => {
    using simulation = new Simulation({ seed: 1, hosts: 1, size: 1 });
    const { url, withSession, requests } = await crawlWithSessionId(simulation, delay);
    assert.deepEqual(requests.map((request) => request.url), [url, withSession]);
    assert(requests[1].at - requests[0].at >= 1000 * delay - 1);
    assert.deepEqual(simulation.store.corpus.pages().map((page) => page.url).toArray(), [url]);
  });
}
