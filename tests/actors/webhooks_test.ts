// The webhook's job with a real store and a real receiver. Only the clocks are fake.
import assert from "node:assert/strict";
import { text } from "node:stream/consumers";
import FakeTimers from "@sinonjs/fake-timers";
import { WebhookJob } from "../../actors/coordinator/jobs/webhooks.ts";
import { Notices } from "../../actors/coordinator/notices.ts";
import { newWebhookSecret } from "../../core/clients/webhook.ts";
import { openForWriting } from "../../core/store/folder.ts";
import { serveSite } from "../support/site.ts";

const TICK_MS = 100;
const sitesIn = (posts) => posts.flatMap(({ body }) => body.match(/site-\d+/g));

/** `reply` gets each post, and the number of posts so far. */
async function monitor(webhookFormat, reply = (_post, _count) => ({})) {
  const posts = [];
  const said = [];
  const hook = await serveSite({
    "/s3cret-path": async ({ request }) => {
      const post = { body: await text(request), at: Date.now() };
      return post.reply = reply(post, posts.push(post));
    },
  });
  const dir = Deno.makeTempDirSync({ prefix: "godwit-test-" });
  const store = await openForWriting(dir);
  const clock = FakeTimers.install({ now: Date.UTC(2030, 0), toFake: ["Date", "performance"] });
  let serial = 0;

  function queue(count) {
    store.transaction(() => {
      while (count--) {
        const data = { site: `https://site-${serial++}.test`, reason: "timeout", detail: "", pages: 3, since: "" };
        store.deliveries.addSiteEvent({ type: "site.failing", timestamp: "", data });
      }
    });
  }

  /** One run, which `isBusy` may keep from being idle. Gives its length in seconds. */
  async function run(isBusy = (_tick) => false) {
    let sending;
    const job = new WebhookJob(`${hook.origin}/s3cret-path`, {
      store,
      plan: { allowPrivate: true, proxy: "", webhookFormat },
      secrets: { webhookSecret: newWebhookSecret() },
      outbox: { signal: new AbortController().signal, later: (work, apply) => sending = work().then(apply) },
      notices: new Notices((message) => said.push(message)),
    });
    job.begin();
    for (let tick = 0;; tick++, clock.tick(TICK_MS)) {
      const isIdle = !isBusy(tick);
      if (job.run(isIdle) && isIdle) return tick * TICK_MS / 1000;
      await sending;
    }
  }

  return {
    ...{ posts, said, clock, queue, run },
    taken: () => sitesIn(posts.filter(({ reply }) => !reply.status)),
    left: () => ({ waiting: store.counters.get("undelivered"), givenUp: store.counters.get("undeliverable") }),
    async [Symbol.asyncDispose]() {
      clock.uninstall();
      store[Symbol.dispose]();
      await hook[Symbol.asyncDispose]();
      Deno.removeSync(dir, { recursive: true });
    },
  };
}

Deno.test("a few alarms get a message each, a second apart, and hundreds share messages in order", async () => {
  await using slack = await monitor("slack");
  slack.queue(3);
  await slack.run();
  assert.deepEqual(slack.posts.map(({ at }) => at - slack.posts[0].at), [0, 1000, 2000]);
  slack.queue(300);
  assert(await slack.run() < 15);
  assert.deepEqual(slack.taken(), Array.from({ length: 303 }, (_, index) => `site-${index}`));
});

Deno.test("alarms that come one by one in a long round do not use up ntfy's limits", async () => {
  await using ntfy = await monitor("ntfy");
  await ntfy.run((tick) => tick < 3000 && (tick % 10 || ntfy.queue(1), true));
  assert.equal(ntfy.taken().length, 300);
  assert(ntfy.posts.length < 20);
});

Deno.test("a run waits out a short rate limit, and a long one binds the next run too", async () => {
  const limited = (seconds) => ({ status: 429, body: JSON.stringify({ retry_after: seconds }) });
  await using discord = await monitor("discord", (_, count) => [limited(30), {}, limited(900)][count - 1] ?? {});
  discord.queue(2);
  assert(await discord.run() < 32);
  assert.equal(discord.posts[1].at - discord.posts[0].at, 30_000);
  await discord.run();
  assert.deepEqual([discord.posts.length, discord.left()], [3, { waiting: 1, givenUp: 0 }]);
  discord.clock.tick(900_000);
  await discord.run();
  assert.deepEqual(discord.taken(), ["site-0", "site-1"]);
});

Deno.test("a receiver that never ends its rate limit or its fault holds a run up only briefly", async () => {
  for (const [status, seconds] of [[429, 61], [503, 16]]) {
    await using slack = await monitor("slack", () => ({ status }));
    slack.queue(1);
    assert(await slack.run() < seconds);
    assert.deepEqual(slack.left(), { waiting: 1, givenUp: 0 });
  }
});

Deno.test("of a combined message that is refused, only the bad alarm is given up", async () => {
  const reply = ({ body }) => body.includes("site-17.") ? { status: 400, body: "invalid_payload" } : {};
  await using slack = await monitor("slack", reply);
  slack.queue(100);
  await slack.run();
  assert.deepEqual([new Set(slack.taken()).size, slack.left()], [99, { waiting: 0, givenUp: 1 }]);
  assert.match(slack.said.join("\n"), /^warning: .*site-17.test.* given up.* 400 \(invalid_payload\)\.$/);
});

Deno.test("a dead webhook gets one request in a run, and one that refuses everything a few", async () => {
  for (const [status, most] of [[404, 1], [400, 16]]) {
    await using discord = await monitor("discord", () => ({ status, body: "Cannot POST /s3cret-path" }));
    discord.queue(200);
    await discord.run((tick) => tick < 200 && (discord.queue(1), true));
    await discord.run();
    assert(discord.posts.length <= most);
    assert.deepEqual(discord.left(), { waiting: 0, givenUp: 400 });
    assert.match(discord.said.at(-1), /takes no messages/);
    assert.doesNotMatch(discord.said.join(), /s3cret/);
  }
});

Deno.test("a standard receiver loses nothing by a 400, and by a 410 only after a day", async () => {
  let status = 400;
  await using receiver = await monitor("standard", () => ({ status }));
  receiver.queue(20);
  await receiver.run();
  status = 410;
  await receiver.run();
  await receiver.run();
  assert.deepEqual(receiver.left(), { waiting: 20, givenUp: 0 });
  receiver.clock.tick(24 * 3_600_000);
  await receiver.run();
  assert.deepEqual(receiver.left(), { waiting: 0, givenUp: 20 });
  assert.equal(receiver.posts.filter(({ reply }) => reply.status === 410).length, 3);
});
