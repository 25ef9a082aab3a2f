// What a user's mark does to a page, and to the learner.
import assert from "node:assert/strict";
import { unpack } from "../../core/util/packing.ts";
import { decodeLearner } from "../../ml/learner/saved_learner.ts";
import { Simulation } from "../support/simulation.ts";

const OFF_TOPIC = "http://site-0.test/1";

/** A finished crawl with its budget spent, whose agents have sent no content of off-topic pages. */
async function finishedCrawl(faults) {
  const simulation = new Simulation({ seed: 3, hosts: 1, size: 30, faults });
  await simulation.startCoordinator({ delay: 0.1, sitemaps: false, topic: ["ice=glaciers"], maxPages: 12 });
  assert.equal((await simulation.finish()).reason, "budget");
  return simulation;
}

const startsOf = (topics) => ({ seeds: [], examples: [{ url: OFF_TOPIC, schemeGuessed: false, topics }] });
const mark = (simulation, topics) => simulation.startCoordinator({}, { starts: startsOf(topics), examplesOnly: true });
const pageOf = ({ store }) => store.pages.find(store.urls.find(OFF_TOPIC, "page").id);

function learnedLabel({ store }) {
  const { pages } = decodeLearner(unpack(store.settings.get("learner").saved), ["ice"], true);
  return pages.find(({ url }) => url === OFF_TOPIC).byTopic[0].label;
}

Deno.test("a page that is marked relevant is fetched free of charge, and is no news to a recrawl", async () => {
  using simulation = await finishedCrawl();
  assert(!pageOf(simulation).hasContent);
  await mark(simulation, ["ice"]);
  await simulation.finish();
  assert.deepEqual([pageOf(simulation).kept, simulation.store.counters.sum("spent")], [true, 12]);
  await simulation.startCoordinator({}, { recrawl: { all: true } });
  await simulation.finish();
  assert.deepEqual([...simulation.store.corpus.changes()].filter(({ url }) => url === OFF_TOPIC), []);
});

Deno.test("a cleared mark leaves the page and the learner, whenever it comes and whatever is killed", async () => {
  using simulation = await finishedCrawl({ drop: 0.1, double: 0.1 });
  for (const waitMs of [0, 150, 400, 1000]) {
    await mark(simulation, ["ice"]);
    await simulation.finish();
    assert.deepEqual([pageOf(simulation).kept, learnedLabel(simulation)], [true, true]);
    await mark(simulation, []);
    await simulation.wait(waitMs);
    await mark(simulation, null);
    await simulation.startCoordinator({}, { examplesOnly: true });
    await simulation.finish();
    const { kept, scores: [score] } = pageOf(simulation);
    assert.deepEqual([kept, learnedLabel(simulation), score > 0 && score < 0.5], [false, undefined, true]);
  }
});
