import assert from "node:assert/strict";
import { TopicShares, topicWeights } from "../../../core/frontier/topic_shares.ts";

function* endless(queue) {
  while (true) yield { queue };
}

/** Fetches `count` URLs one at a time from the open queues, and returns how many each of two topics had. */
function crawl(shares, count, yields, open = [0, 1]) {
  const taken = [0, 0];
  for (let fetch = 0; fetch < count; fetch++) {
    const [{ queue }] = shares.merge(new Map(open.map((queue) => [queue, endless(queue)])));
    shares.record(queue, yields[queue]);
    taken[queue]++;
  }
  return taken;
}

Deno.test("a topic's weight follows its harvest rate, down to a floor", () => {
  assert.deepEqual(topicWeights([0.8, 0.4, 0]), [1, 0.25, 0.1]);
  assert.deepEqual(topicWeights([0, 0.01]), [0.1, 0.1]);
});

Deno.test("a topic that finds nothing gives way, is not starved, and comes back when it yields", () => {
  const shares = new TopicShares();
  crawl(shares, 30, [true, false]);
  assert.deepEqual(crawl(shares, 110, [true, false]), [100, 10]);
  crawl(shares, 100, [true, true]);
  const [, recovered] = crawl(shares, 100, [true, true]);
  assert.ok(recovered >= 48 && recovered <= 52, `${recovered}`);
});

Deno.test("a topic that had no links does not take over when it gets some", () => {
  const shares = new TopicShares();
  crawl(shares, 2, [true, true]);
  crawl(shares, 500, [true, true], [0]);
  assert.ok(crawl(shares, 60, [true, true])[0] >= 20);
});
