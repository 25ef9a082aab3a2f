import assert from "node:assert/strict";
import { article, Monitor, words } from "../support/monitor.ts";

/** In a language whose words for counters are not known. */
const viewers = (count) => `<p>Šo preci pašlaik skatās ${count} pircēji</p>`;
const cards = (seed) =>
  `<div class="strip">${
    [1, 2, 3].map((n) =>
      `<div class="tile"><a href="/x">${words(`${seed} ${n}`, 4)}</a><p>${words(`${n} ${seed}`, 12)}</p></div>`
    ).join("")
  }</div>`;
const shop = (count, make) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`/preces/${n}`, article(`Prece ${n}`, make(n))]));

async function countsOf(pages, rounds) {
  using monitor = new Monitor(pages);
  await monitor.crawl();
  return await monitor.counts(rounds);
}

Deno.test("what changes at every visit to a page falls quiet, and a real edit is still told alone", async () => {
  const extra = (round) =>
    `${viewers(round * 7)}<p>Closed on ${round < 4 ? "Monday" : "Friday"}.</p><p>${words(round, 15)}.</p><h2>More</h2>${
      cards(round)
    }`;
  using monitor = new Monitor((round) => ({ "/": article("Quay", extra(round)) }));
  await monitor.crawl();
  assert.deepEqual(await monitor.counts(3), [1, 1, 0]);
  const [{ summary, diff }] = await monitor.alarms();
  assert.equal(summary, "Closed on Monday. → Closed on Friday.");
  assert.match(diff.split("\n").find((line) => /^[-+]/.test(line)), /Monday/);
});

Deno.test("what changes on all pages of a section is quiet from the first round", async () => {
  assert.deepEqual(await countsOf((round) => shop(8, (n) => viewers(n + round * 9)), 2), [0, 0]);
  assert.deepEqual(await countsOf((round) => shop(8, (n) => cards(`${n} ${round}`)), 2), [0, 0]);
});

Deno.test("a real edit is not taken for noise because other pages have one too", async () => {
  const weight = (kilos) => `<p>Svars: ${kilos} kg</p>`;
  assert.deepEqual(await countsOf((round) => shop(8, () => weight(30 - round)), 1), [8]);
  assert.deepEqual(await countsOf((round) => shop(16, (n) => weight(n < 6 ? n + round : n)), 1), [6]);
  assert.deepEqual(await countsOf((round) => shop(8, (n) => `<p class="note">${words(`${n} ${round}`, 9)}.</p>`), 1), [
    8,
  ]);
});

Deno.test("prices, stock, new entries and a page's substance count at every visit", async () => {
  const pages = (round) => ({
    "/price": article("Rope", `<p>€${20 - round}.99</p>`),
    "/stock": article("Flag", `<p>€5</p><p>Only ${9 - round} left</p>`),
    "/jobs": `<h1>Jobs</h1><ul>${
      [0, 1, 2, 3, 4].map((n) => `<li><a href="/j">${words(round - n, 4)}</a>`).join("")
    }</ul>`,
    "/thread": article(
      "Thread",
      Array.from({ length: round }, (_, n) => `<p class="post">${words(n, 20)}.</p>`).join(""),
    ),
    "/front": `<h1>News</h1><article class="lead"><h2><a href="/s">${words(round, 6)}</a></h2></article>${cards(1)}`,
    "/gauge": `<h1>Gauge</h1><p>The river stands at ${200 + round} cm.</p>`,
  });
  assert.deepEqual(await countsOf(pages, 5), [6, 6, 6, 6, 6]);
});

Deno.test("a page that flips between two versions falls quiet, but a change that is undone is told", async () => {
  const flipping = (rounds) => (round) => ({ "/": article(rounds[round] === "A" ? "Spring" : "Summer") });
  assert.deepEqual(await countsOf(flipping("ABBABAAB"), 7), [1, 0, 1, 0, 0, 0, 0]);
  const pages = (round) => ({ "/": article("Quay", round % 2 ? "<p>€5</p>" : "<p>€6</p>") });
  assert.deepEqual(await countsOf(pages, 4), [1, 1, 1, 1]);
});

Deno.test("the ages in a list of threads, and a button's two wordings, fall quiet", async () => {
  const pages = (round) => ({
    "/forum": `<h1>Forum</h1><table><tr><td><a href="/t">Winter storage</a><td>${
      ["45m", "2h", "9h", "1d", "2d"][round]
    }</table>`,
    "/rope": article("Rope", `<p>€5</p><button>Add to ${round % 2 ? "bag" : "cart"}</button>`),
  });
  assert.deepEqual((await countsOf(pages, 4)).slice(2), [0, 0]);
});

Deno.test("a page that was long still is not silenced by a few edits in a row", async () => {
  const pages = (round) => ({ "/": article("Quay", `<p>Berths: ${Math.max(round, 5)}</p>`) });
  assert.deepEqual(await countsOf(pages, 9), [0, 0, 0, 0, 0, 1, 1, 1, 1]);
});

Deno.test("a change that waits for other pages survives a kill", async () => {
  using monitor = new Monitor((round) => shop(3, (n) => viewers(n ? 1 : Math.min(round, 1))));
  await monitor.crawl();
  let requests = 0;
  monitor.simulation.latency = () => ++requests === 3 ? 20_000 : 10;
  await monitor.start();
  await monitor.simulation.wait(10_000);
  assert.equal(monitor.simulation.store.changes.pairs(9, true).length, 1);
  assert.equal((await monitor.alarms()).length, 1);
});
