import assert from "node:assert/strict";
import { mergeOptions } from "../../core/config/merged_options.ts";
import { makePlan } from "../../core/config/plan.ts";

const input = ({ secrets, spent = 0, seedOrigins = [], ...options }) => (
  {
    dir: "dir",
    plan: { ...makePlan({}), ...options },
    secrets: { header: [], logins: {}, ...secrets },
    spent,
    seedOrigins,
  }
);
const merged = (...inputs) => mergeOptions(inputs.map(input));

Deno.test("shards have one budget, and the merged crawl is no shard", () => {
  const shard = (shard, spent) => ({ cluster: "nats://broker.test/birds", shard, maxPages: 100, spent });
  const { plan, notices } = merged(shard("1/2", 30), shard("2/2", 50), { maxPages: 10, spent: 3 });
  assert.deepEqual([plan.maxPages, plan.cluster, plan.shard, notices], [27, undefined, undefined, []]);
});

Deno.test("services and permissions hold only if all crawls have them", () => {
  const proxy = "http://user:secret@proxy.test";
  const { plan, secrets, notices } = merged(
    {
      allowPrivate: true,
      agent: ["http://agent.test"],
      workers: 0,
      secrets: { proxy, webhook: "http://hook.test/secret" },
    },
    { delay: 9, secrets: { proxy } },
  );
  assert.deepEqual([plan.allowPrivate, plan.agent, plan.workers, plan.delay], [false, [], undefined, 9]);
  assert.deepEqual([secrets.proxy, secrets.webhook], [proxy, undefined]);
  assert.match(notices.join(), /--delay 9.*Left out.*--webhook/);
  assert.doesNotMatch(notices.join() + JSON.stringify(plan), /secret/);
});

Deno.test("a login is left out if another crawl's seed would have it sent without TLS", () => {
  const logins = { "https://one.test": "Basic 1", "https://two.test": "Basic 2" };
  const { secrets } = merged({ secrets: { logins }, seedOrigins: Object.keys(logins) }, {
    seedOrigins: ["http://www.two.test"],
  });
  assert.deepEqual(secrets.logins, { "https://one.test": "Basic 1" });
});
