import assert from "node:assert/strict";
import { type Topic, topicSchema } from "../../../core/config/topic.ts";
import { loadRelevanceModel } from "../../../ml/relevance/model.ts";
import { createLearner } from "../../../ml/learner/learner.ts";
import { ruleReasons } from "../../../ml/explain/rule_reasons.ts";
import { decodeDigest, encodeDigest } from "../../../ml/relevance/digest.ts";
import { ontologyOf } from "../../../ml/relevance/ontology.ts";
import { termsOf } from "../../../ml/text/terms.ts";
import { link, page, pagesOn, prose, SUBJECTS, topicsOf, train } from "../small_web.ts";

const firstModel = async (topics: Topic[]) =>
  loadRelevanceModel((await createLearner(topics).publish()).relevanceModel);

const PLAIN = [
  ["volcano eruptions", "Volcano eruptions", "Eruptions of a volcano throw out lava and ash."],
  [
    "transactions, locking and concurrency",
    "Locking",
    "A lock keeps a second writer out. Locks are released at the end.",
  ],
  ["kubernetes", "Kubernetes", "Kubernetes restarts a pod that fails."],
  ["Vögel und Nester", "Vögel", "Die meisten Vögel bauen im Frühling ihre Nester."],
  ["вулканы", "Вулканы", "На Камчатке вулканы извергаются часто."],
  ["火山", "日本の火山", "日本には多くの火山があり、火山の噴火も多い。"],
];

for (const [words, title, text] of PLAIN) {
  Deno.test(`a short page about "${words}" belongs under the first model and the next, and others do not`, async () => {
    const topics = topicsOf(words);
    const plain = page(title, text);
    const others = [
      page("Impressum", "Die Firma und der Inhaber."),
      page("天気", "今日は雨です。"),
      page("", ""),
      ...pagesOn("music"),
    ];
    const { relevanceModel, revised } = await train(createLearner(topics), [plain, ...others]);
    for (const each of [await firstModel(topics), relevanceModel]) {
      assert.deepEqual(each.classify(plain).topics, [0]);
      assert.deepEqual(others.flatMap((other) => each.classify(other).topics), []);
    }
    for (const { id, topics } of revised) assert.deepEqual(topics, id ? [] : [0]);
  });
}

Deno.test("a page belongs to a topic with a limit when weight × occurrences reaches the limit less the tolerance", async () => {
  const terms = [{ term: "hard disk", weight: 3, synonyms: ["HDD"] }, { term: "disk", weight: 0.5 }];
  const topics = [topicSchema.parse({ name: "storage", terms, limit: 12, tolerance: 5 })];
  const enough = page("Drives", `${"filler ".repeat(5000)} Hard disks, an HDD, a disk and a disk.`);
  const short = page("More drives", "Hard disks, an HDD and a disk that is hard.");
  const { relevanceModel, revised } = await train(createLearner(topics), [enough, short]);
  assert.deepEqual([enough, short].map((each) => relevanceModel.classify(each).topics), [[0], []]);
  assert.deepEqual(revised, []);
  assert.deepEqual(
    ruleReasons(ontologyOf(topics[0])!, enough).map(({ feature, contribution }) => [feature, contribution]),
    [[
      "hard disk",
      6,
    ], ["disk", 1]],
  );
});

Deno.test("under a limit, a term in a script without spaces counts inside longer words", async () => {
  const topic = topicSchema.parse({ name: "火山", terms: [{ term: "火山", weight: 1 }], limit: 3 });
  const volcanoes = page("山", "活火山と休火山と火山灰。");
  assert.deepEqual((await firstModel([topic])).classify(volcanoes).topics, [0]);
  assert.equal(ruleReasons(ontologyOf(topic)!, volcanoes)[0].contribution, 3);
});

Deno.test("without a limit, a heavier term counts for more, and a synonym as its term", async () => {
  const terms = [{ term: "zorblat", weight: 5, synonyms: ["quexil"] }, { term: "frumble", weight: 1 }];
  const relevanceModel = await firstModel([topicSchema.parse({ name: "made up", terms })]);
  const [heavy, synonym, light] = ["zorblat", "quexil", "frumble"].map((word) =>
    relevanceModel.classify(page(word, prose([word, "x", "y"], 1))).scores[0]
  );
  assert.equal(heavy, synonym);
  assert.ok(heavy > 0.5 && heavy > light);
});

Deno.test("a page between two subjects is borderline, so that its body is sent", async () => {
  const { relevanceModel } = await train(createLearner(topicsOf("birds")), [...pagesOn("birds"), ...pagesOn("money")]);
  const mixes = Array.from(
    { length: 40 },
    (_, n) =>
      page(
        "Notes",
        [prose(SUBJECTS.money.words, 1), ...prose(SUBJECTS.birds.words, 2).split(" ").slice(0, n)].join(" "),
      ),
  );
  assert.ok(mixes.some((mix) => relevanceModel.classify(mix).borderline));
});

Deno.test("a huge page's features take 750 bytes at most, and keep a query term that occurs once", async () => {
  const text = Array.from({ length: 100_000 }, (_, i) => i === 1500 ? "car" : `w${i >> 1}`).join(" ");
  const links = Array.from({ length: 500 }, (_, i) => link(`http://a.test/${i}`));
  const { digest } = (await firstModel(topicsOf("used cars"))).classify({ ...page("t ".repeat(500), text), links });
  assert.ok(digest.length <= 750);
  assert.ok(decodeDigest(digest).terms.includes(termsOf("car")[0]));
  assert.deepEqual(encodeDigest(decodeDigest(digest)), digest);
});
