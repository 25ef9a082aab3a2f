import assert from "node:assert/strict";
import { LINK_WORDING } from "../../../ml/explain/link_reasons.ts";
import { PAGE_WORDING, pageReasons } from "../../../ml/explain/page_reasons.ts";
import { groupOf, OTHER_FEATURES, reasonsFor, sumOf } from "../../../ml/explain/reasons.ts";
import { createLearner } from "../../../ml/learner/learner.ts";
import { sigmoid } from "../../../ml/math/logistic.ts";
import { logitOf } from "../../../ml/math/network.ts";
import { pagesOn, topicsOf, train } from "../small_web.ts";

Deno.test("every feature of a page and of a link has a group", () => {
  for (const wording of [PAGE_WORDING, LINK_WORDING]) {
    assert.deepEqual(wording.features.filter((feature) => groupOf(feature, wording) === OTHER_FEATURES), []);
  }
});

Deno.test("reasons sum features by group, and add up to the output where units switch on or off", () => {
  const network = { linear: [0.5, 1, 1, -1], hidden: [0, 1, 1, 0, -1, -2, 0, 1], output: [2, -3] };
  const wording = {
    features: ["bias", "size a", "size b", "unheard of"],
    general: /bias/,
    groups: [{ pattern: /^size/, raises: "Large", lowers: "Small" }],
  };
  const typical = [0.9, 1, 1, 1];
  for (const [features, text] of [[[1, 9, 2, 1.1], "Large"], [[1, 0, 0, 1.1], "Small"]]) {
    const reasons = reasonsFor(network, features, typical, wording);
    assert.deepEqual(reasons.map(({ text }) => text), [text, OTHER_FEATURES.lowers, "The starting point"]);
    assert(Math.abs(sumOf(reasons) - logitOf(network, features)) < 1e-9);
  }
});

Deno.test("a page's reasons add up to its score, and its words speak for it only if it has them", async () => {
  const learner = createLearner(topicsOf("birds"));
  await train(learner, [...pagesOn("birds"), ...pagesOn("money")]);
  const { topicModels: [model] } = await learner.fitTopics();
  model.scores.forEach((score, page) => {
    const { features, reasons } = pageReasons(model, page);
    for (const parts of [features, reasons]) assert(Math.abs(sigmoid(sumOf(parts)) - score) < 1e-9);
  });
  const textsOf = (page) => pageReasons(model, page).reasons.map(({ text }) => text);
  assert(textsOf(0).includes("Its text holds your words"));
  assert(textsOf(12).includes("Its text has few or none of your words"));
});
