import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { InputError } from "../../../core/errors.ts";
import { loadRelevanceModel } from "../../../ml/relevance/model.ts";
import { createLearner } from "../../../ml/learner/learner.ts";
import { DEFAULT_HYPERPARAMETERS } from "../../../ml/layout/bilstm.ts";
import { packEvidence, unpackEvidence } from "../../../ml/links/evidence.ts";
import { decodeLearner } from "../../../ml/learner/saved_learner.ts";
import { page, pagesOn, prose, SUBJECTS, topicsOf, train } from "../small_web.ts";

const birds = topicsOf("birds");
const unnamedBird = page("Kestrel", prose(SUBJECTS.birds.words.slice(1), 99));
const labelled = (subject: keyof typeof SUBJECTS, label: number[]) =>
  pagesOn(subject).map((page) => ({ ...page, label }));

Deno.test("a page that never uses the query term is promoted once the topic is learned", async () => {
  const learner = createLearner(birds);
  assert.deepEqual(loadRelevanceModel((await learner.publish()).relevanceModel).classify(unnamedBird).topics, []);
  const { revised, relevanceModel } = await train(learner, [unnamedBird, ...pagesOn("birds"), ...pagesOn("money")]);
  assert.deepEqual(revised.find(({ id }) => id === 0)?.topics, [0]);
  assert.deepEqual(relevanceModel.classify(unnamedBird).topics, [0]);
});

Deno.test("the topic does not drift to seeds and pages that are all about something else", async () => {
  const learner = createLearner(birds);
  const money = pagesOn("money");
  let model = await train(learner, money.map((page, i) => ({ ...page, depth: i < 2 ? 0 : 1 })));
  for (let round = 0; round < 5; round++) model = await train(learner, money);
  for (const page of money) assert.ok(model.relevanceModel.classify(page).scores[0] < 0.3);
  assert.deepEqual(model.relevanceModel.classify(pagesOn("birds")[0]).topics, [0]);
});

Deno.test("examples teach a topic whose name says nothing, and the BiLSTM's settings are saved", async () => {
  const topics = topicsOf("zorblat");
  const learner = createLearner(topics);
  learner.useHyperparameters({ ...DEFAULT_HYPERPARAMETERS, units: 2, epochs: 1 });
  const { relevanceModel } = await train(learner, [...labelled("music", [0]), ...labelled("money", [])]);
  assert.deepEqual(relevanceModel.classify(page("Lute", prose(SUBJECTS.music.words, 50))).topics, [0]);
  assert.deepEqual(relevanceModel.classify(unnamedBird).topics, []);
  assert.equal(learner.samples()[0].length, 24);
  assert.equal(decodeLearner(learner.save(), ["zorblat"], true).hyperparameters.units, 2);
});

Deno.test("a page replaces one with its id, and an example keeps its label when it is crawled", async () => {
  const learner = createLearner(birds);
  const [example, first, second] = pagesOn("money");
  await train(learner, [{ ...example, label: [0] }, first]);
  const { revised } = await train(learner, [second, { ...example, scores: [0], topics: [] }], 1);
  assert.deepEqual((await learner.fitTopics()).corpus.pages.map(({ url }) => url), [second.url, example.url]);
  assert.deepEqual(revised.find(({ id }) => id === 2)?.scores, [1]);
});

Deno.test("a saved learner serves another crawl by topic name, and revises none of that crawl's ids", async () => {
  const learner = createLearner(topicsOf("mine=zorblat"));
  await train(learner, [
    ...labelled("music", [0]).slice(0, 6),
    ...labelled("money", []).slice(0, 6),
    ...pagesOn("birds"),
  ]);
  const topics = topicsOf("birds", "mine=zorblat");
  const model = await createLearner(topics, learner.save()).publish();
  assert.deepEqual(loadRelevanceModel(model.relevanceModel).classify(pagesOn("music")[11]).topics, [1]);
  assert.deepEqual(model.revised, []);
  assert.ok((await createLearner(topics, learner.save(), { resumes: true }).publish()).revised.length);
});

Deno.test("a damaged model and a topic of stop words are refused by name", () => {
  const saved = createLearner(birds).save();
  for (const bytes of [saved.subarray(0, 20), Uint8Array.of(1), new Uint8Array()]) {
    assert.throws(
      () => createLearner(birds, bytes),
      (error) => error instanceof InputError && /damaged/.test(error.message),
    );
  }
  assert.throws(() => createLearner(topicsOf("of the ?")), /"of the \?" has only stop words/);
});

Deno.test("the training set and the model stay small, and the examples and the best pages are kept", async () => {
  const learner = createLearner(birds);
  const [example] = labelled("money", []);
  const [best] = pagesOn("birds");
  const crowd = Array.from({ length: 6500 }, (_, i) => page(`p${i}`, `a${i} b${i} c${i % 500} d${i}`));
  const { modelBytes } = await train(learner, [example, best, ...crowd]);
  const urls = decodeLearner(learner.save(), ["birds"], true).pages.map(({ url }) => url);
  assert.equal(urls.length, 2000);
  for (const { url } of [example, best, crowd.at(-1)!]) assert.ok(urls.includes(url), url);
  assert.ok(modelBytes <= 128 * 1024, `${modelBytes} bytes`);
});

Deno.test("the learner keeps no view of the message that a page came in", async () => {
  const learner = createLearner(birds);
  const message = Buffer.alloc(100_000);
  const record = packEvidence(unpackEvidence("http://a.test/", null));
  message.set(record);
  await train(learner, [{ ...unnamedBird, evidence: message.subarray(0, record.length) }]);
  const [{ evidence }] = (await learner.fitTopics()).corpus.pages;
  assert.deepEqual([...evidence], [...record]);
  assert.equal(evidence.buffer.byteLength, record.length);
});
