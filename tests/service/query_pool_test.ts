import assert from "node:assert/strict";
import { QueryPool } from "../../service/reader/query_pool.ts";
import { until, workspace } from "../support/godwit.ts";
import { page, serveSite } from "../support/site.ts";
import { makeSearchEndless } from "./endless_search.ts";

const NEVER = 3_600_000;

Deno.test("a pool of query processes", async (t) => {
  await using site = await serveSite({ "/": page("Terns", { text: "arctic tern" }) });
  await using space = workspace();
  await space.crawl(site.home);
  using search = makeSearchEndless(space.dir);
  const endless = { dir: space.dir, name: "search", args: ["tern", { limit: 10 }] };
  const quick = { dir: space.dir, name: "hosts", args: [{ limit: 10 }] };

  await t.step("answers more queries than it has processes, and keeps an error's class, code and field", async () => {
    using pool = new QueryPool({ processes: 2, deadlineMs: NEVER, busyDeadlineMs: NEVER });
    const results = await Promise.all(Array.from({ length: 20 }, () => pool.run(quick)));
    assert.deepEqual(results.map(({ items }) => items[0].name), Array(20).fill(site.host));
    await assert.rejects(pool.run({ ...endless, args: ["tern", { minScore: 0.5, limit: 10 }] }), {
      name: "InputError",
      code: "invalid",
      field: "minScore",
      message: /--min-score/,
      detail: /"minScore"/,
    });
  });

  await t.step("cancels a running query and a waiting one, and works on", async () => {
    using pool = new QueryPool({ processes: 1, deadlineMs: NEVER, busyDeadlineMs: NEVER });
    const caller = new AbortController();
    const rejections = [1, 2].map(() => assert.rejects(pool.run(endless, caller.signal), /cancelled/));
    await until(search.isRunning);
    caller.abort();
    await Promise.all(rejections);
    await until(() => !search.isRunning());
    assert.equal((await pool.run(quick)).items.length, 1);
  });

  await t.step("stops slow queries early when another one waits behind them", async () => {
    using pool = new QueryPool({ processes: 1, deadlineMs: NEVER, busyDeadlineMs: 500 });
    const rejections = [1, 2].map(() => assert.rejects(pool.run(endless), { code: "timeout" }));
    assert.equal((await pool.run(quick)).items.length, 1);
    await Promise.all(rejections);
    await until(() => !search.isRunning());
  });
});
