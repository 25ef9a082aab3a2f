// The rules by which shards share links and the budget, and end.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { wantedGrant, withGrant } from "../../actors/coordinator/shards/grants.ts";
import { itemsOf } from "../../actors/coordinator/shards/messages.ts";
import { encodeMessage } from "../../actors/message_pack.ts";
import { unpackLinks } from "../../actors/coordinator/shards/packed_links.ts";
import { ownerOfSite, Router } from "../../actors/coordinator/shards/router.ts";
import { areAllIdle } from "../../actors/coordinator/shards/termination.ts";
import { parseGivenOptions } from "../../core/config/options.ts";
import { topicFromText } from "../../core/config/topic.ts";
import { STRATEGIES } from "../../ml/strategies/index.ts";

const SITES = Array.from({ length: 40 }, (_, n) => `site-${n}.test`);
const FOREIGN = SITES.find((site) => ownerOfSite(site, 2) === 1);

/** A router of shard 1 of 2. `take` gives the items that it has stored since the last call. */
function routerOf() {
  const batches = [];
  const router = new Router({ index: 0, count: 2 }, { add: (_, __, body) => batches.push(body) }, [0, 0], true);
  return { router, batches, take: () => (router.flush(), batches.splice(0).flatMap(itemsOf)) };
}

const linkTo = (url, more = {}) => ({ url, anchor: "terns", context: "", inContent: true, nofollow: false, ...more });
const visitOf = (links, score = 0.5) => ({
  ...{ url: "http://home.test/birds/", title: "Bird migration", depth: 1, evidence: null, language: "en" },
  ...{ scores: [score], topics: [0], links },
});

Deno.test("a site's owner never changes, and all hosts of a site share it", () => {
  assert.deepEqual(["example.org", "example.com", "a.github.io"].map((site) => ownerOfSite(site, 256)), [
    116,
    246,
    172,
  ]);
  const { router } = routerOf();
  for (const site of SITES) {
    assert.equal(router.isForeign(`https://www.${site}:8443/`), ownerOfSite(site, 2) === 1);
  }
  assert(!router.isForeign("http://exa mple/") && !router.isForeign("nonsense"));
});

Deno.test("a link has the same evidence on its owner as it would have at home", () => {
  const places = ["text", "item", "item", "navigation", undefined];
  const links = Array.from({ length: 200 }, (_, n) =>
    linkTo(`http://${FOREIGN}/page/${n}`, {
      ...{ anchor: `bird ${SITES[n % 40]}`, context: `the migration of ${n} waders`, place: places[n % 5] },
      ...n % 5 && { list: n >> 4, labels: `Waders\nPart ${n >> 4}` },
    }));
  const visit = visitOf(links);
  const sent = [...links.keys()].filter((index) => index % 3 !== 1);
  const { router, take } = routerOf();
  router.sendLinks(visit, sent, 2);
  const arrived = take().map(unpackLinks);
  assert.deepEqual(arrived.flatMap(({ indexes }) => indexes), sent);
  for (const name of ["learned", "shark", "best-first"]) {
    const strategy = STRATEGIES[name]([topicFromText("bird migration")]);
    const evidenceOf = (visit, index) => strategy.addLink({ url: links[index].url, evidence: null }, visit, index);
    for (const copy of arrived) {
      for (const index of copy.indexes) assert.deepEqual(evidenceOf(copy.visit, index), evidenceOf(visit, index));
    }
  }
});

Deno.test("a menu's link is sent once, and a link again only with news", () => {
  const { router, take } = routerOf();
  const isSent = (place, score, depth = 3) => {
    router.sendLinks(visitOf([linkTo(`http://${FOREIGN}/`, { place })], score), [0], depth);
    return take().length === 1;
  };
  assert.deepEqual([0.1, 0.9, 0.9].map((score) => isSent("navigation", score)), [true, false, false]);
  assert.deepEqual([isSent("navigation", 0, 2), isSent("navigation", 0, 2)], [true, false]);
  assert.deepEqual([0, 0, 0, 0, 0].map((score) => isSent("text", score)), [true, true, true, true, false]);
  assert.deepEqual([isSent("text", 0.9), isSent("text", 0.9)], [true, false]);
});

Deno.test("the batches of the largest page fit a message", () => {
  const { router, batches } = routerOf();
  const text = "語".repeat(2000);
  const links = Array.from(
    { length: 3000 },
    (_, n) => linkTo(`http://${FOREIGN}/${n}`.padEnd(2048, "x"), { anchor: text, context: text, labels: text }),
  );
  router.sendLinks(visitOf(links), [...links.keys()].filter((index) => index % 3 === 1), 1);
  router.flush();
  assert(batches.every(({ length }) => length < 1_000_000));
  assert.equal(batches.flatMap(itemsOf).flatMap((item) => unpackLinks(item).indexes).length, 1000);
  assert.throws(() => itemsOf(encodeMessage({ type: "url" })), /cannot read/);
});

Deno.test("no order of grants, kills and lost stores lets the shards spend more than the budget", async () => {
  const step = fc.tuple(
    fc.constantFrom("ask", "ask", "ask and die", "give back", "spend", "wipe"),
    fc.nat(2),
    fc.nat(120),
  );
  await fc.assert(
    fc.property(fc.array(step, { minLength: 40, maxLength: 80 }), (steps) => {
      const limit = { pages: 100, version: 0 };
      const shards = [0, 1, 2].map(() => ({ granted: 0, spent: 0, limit, ledger: undefined }));
      let ledger;
      let ids = 0;
      function ask(index, amount, survives = true) {
        const shard = shards[index];
        ledger = withGrant(ledger ?? { id: `${++ids}`, limit, granted: [null, null, null] }, index, shard, amount);
        if (!survives) return;
        shard.granted = ledger.granted[index];
        if (!shard.ledger || !ledger.granted.includes(null)) shard.ledger = ledger.id;
      }
      for (const [action, index, amount] of steps) {
        const shard = shards[index];
        // A shard joins with nothing, and is killed before it has stored that only if it has joined before.
        if (action.startsWith("ask")) ask(index, shard.ledger ? amount : 0, action === "ask" || !shard.ledger);
        if (action === "give back") shard.granted = shard.spent;
        if (action === "spend") shard.spent = Math.min(shard.granted, shard.spent + amount);
        if (action === "wipe") ledger = undefined;
        assert(shards.reduce((sum, { granted }) => sum + granted, 0) <= 100);
      }
      // Nothing is lost either: once the others have given theirs back, one shard gets all that is unspent.
      for (const shard of shards) shard.granted = shard.spent;
      for (const index of [0, 1, 2]) ask(index, 0);
      ask(0, 100);
      assert.equal(shards[0].granted + shards[1].spent + shards[2].spent, 100);
    }),
    { seed: 1, numRuns: 300 },
  );
});

Deno.test("a scarce budget goes to the best links, and a large one to all shards", () => {
  const [good, poor] = [[[2, 500]], [[-1, 500]]];
  assert(wantedGrant(good, [poor], 1000, 2) > 0);
  assert.equal(wantedGrant(poor, [good], 1000, 2), 0);
  assert.equal(wantedGrant([[-1, 1]], [[]], 1, 2), 1);
  assert.equal(wantedGrant([], [good], 1e6, 2), wantedGrant(good, [[]], 1e6, 2));
});

Deno.test("shards are idle together only if no state is missing, stale or of another round", () => {
  const idle = { round: 0, phase: "idle", saw: { left: 4, reserved: 0 }, spent: 3, reserved: 0, run: "running" };
  const first = { ...idle, sent: [0, 5], received: [0, 2] };
  const second = { ...idle, sent: [2, 0], received: [5, 0] };
  assert(areAllIdle([first, second], 10));
  const changes = [{ phase: "busy" }, { round: 1 }, { received: [4, 0] }, { sent: [1, 0] }, { spent: 2 }, {
    reserved: 1,
  }];
  for (const change of changes) assert(!areAllIdle([first, { ...second, ...change }], 10), JSON.stringify(change));
  assert(!areAllIdle([first, undefined], 10));
  assert(!areAllIdle([first, second], 11));
});

Deno.test("--cluster needs a name, and --shard a place", () => {
  for (const shard of ["0/3", "4/3", "1", "1/2/3", "1/257", "1.0/2", "a/b", ""]) {
    assert.throws(() => parseGivenOptions({ shard }), /expected K\/N/, shard);
  }
  for (const cluster of ["nats://a.test", "nats://a.test/x.y", "nats://a.test/x,nats://b.test/y", "http://a.test/x"]) {
    assert.throws(() => parseGivenOptions({ cluster }), /expected/, cluster);
  }
  assert(parseGivenOptions({ cluster: "tls://u:p@a.test,tls://b.test/birds", shard: "3/3" }));
});
