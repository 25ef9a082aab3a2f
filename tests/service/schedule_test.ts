import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { lockFolder } from "../../core/store/lock.ts";
import { CrawlManager } from "../../service/manager/crawl_manager.ts";
import { heldRoute } from "../server/serving.ts";
import { until, workspace } from "../support/godwit.ts";
import { fan, serveSite } from "../support/site.ts";

const DAY = 86_400_000;
/** Longer than a timer can hold. */
const SCHEDULE = { every: 30 * 86_400, all: true };
const ONE_POLL = 1100;

Deno.test("a schedule", async (t) => {
  await using site = await serveSite(fan([]));
  await using space = workspace();
  await using cleanup = new AsyncDisposableStack();
  // In a sleep the wall clock moves on, and the monotonic one does not.
  const realNow = Date.now;
  let sleptMs = 0;
  Date.now = () => realNow() + sleptMs;
  cleanup.defer(() => Date.now = realNow);

  const log = [];
  let crawls;
  async function restart(allowPrivate = true) {
    await crawls?.[Symbol.asyncDispose]();
    crawls = await CrawlManager.open(space.dir, { allowPrivate, workers: 1, log: (line) => log.push(line) });
    crawls.resumeAll();
  }
  cleanup.defer(() => crawls[Symbol.asyncDispose]());
  const view = () => crawls.view("shop");
  const rounds = () => site.count("/") - 1;
  const daysToNext = async () => Math.round((Date.parse((await view()).schedule.nextAt) - Date.now()) / DAY);
  async function finished(count) {
    await until(async () => rounds() >= count && (await view()).state === "done", 20);
    assert.deepEqual([rounds(), await daysToNext()], [count, 30]);
  }
  await restart();

  await t.step("waits for the crawl's own run, and then begins its first round", async () => {
    const home = heldRoute();
    site.routes["/"] = home.route;
    await crawls.create({ seeds: [site.home], delay: 0, proxy: "" }, "shop");
    await crawls.schedules.set("shop", SCHEDULE);
    assert.deepEqual((await view()).schedule, {
      ...SCHEDULE,
      lastAt: null,
      nextAt: null,
      waitsFor: "run",
      error: null,
    });
    home.open();
    await finished(1);
  });

  await t.step("runs one round for all that a sleep has missed, once the folder is free", async () => {
    {
      using _ = await lockFolder(join(space.dir, "shop"));
      sleptMs += 100 * DAY;
      await sleep(ONE_POLL);
      const { waitsFor, error } = (await view()).schedule;
      assert.deepEqual([waitsFor, error, rounds()], ["lock", null, 1]);
    }
    await finished(2);
  });

  await t.step("is held by a pause, also over a restart", async () => {
    await crawls.pause("shop");
    sleptMs += 31 * DAY;
    await restart();
    await crawls.schedules.set("shop", SCHEDULE);
    const { state, schedule } = await view();
    assert.deepEqual([state, schedule.waitsFor, schedule.nextAt, rounds()], ["paused", "resume", null, 2]);
    await crawls.run("shop", {}, {});
    await finished(3);
  });

  await t.step("obeys the address policy at each round, shows the failure, and goes on", async () => {
    await restart(false);
    await assert.rejects(crawls.schedules.set("shop", SCHEDULE), { code: "forbidden" });
    for (const tries of [1, 2]) {
      sleptMs += 31 * DAY;
      await until(() => log.filter((line) => line.includes("could not begin")).length === tries, 20);
      const { problems, schedule } = await view();
      assert.match(schedule.error, /address is private/);
      assert.deepEqual([problems, await daysToNext(), rounds()], [[`The last round failed: ${schedule.error}`], 30, 3]);
    }
    await restart();
    await finished(4);
    assert.deepEqual((await view()).problems, []);
  });

  await t.step("does not wait out a clock that was set back", async () => {
    sleptMs -= 90 * DAY;
    await crawls.schedules.set("shop", SCHEDULE);
    assert.equal(await daysToNext(), 30);
  });

  await t.step("goes with its crawl", async () => {
    await crawls.remove("shop");
    await crawls.create({ seeds: [site.home], delay: 0, proxy: "" }, "shop");
    assert.equal((await view()).schedule, null);
  });
});
