import assert from "node:assert/strict";
import { topicFromText } from "../../../core/config/topic.ts";
import { shark } from "../../../ml/strategies/shark.ts";
import { candidate, isNear, linkTo, visit } from "./visits.ts";

const strategy = shark([topicFromText("terns")]);
const follow = (parent, earlier = null) => strategy.addLink(candidate("x", earlier), parent, 0);
const priorityOf = (evidence) => strategy.rank(candidate("x", evidence)).priority;
const underOffTopicPage = (evidence) => follow(visit("dull", ["x"], { evidence }));

Deno.test("a link's potential joins what it inherits with its anchor and context", () => {
  const cases = [
    [linkTo("x"), 0.8, 0.5 * 0.4],
    [linkTo("x", "terns"), 0, 0.5 * (0.8 + 0.2)],
    [linkTo("x", "more", "terns"), 0, 0.5 * 0.2],
    [linkTo("x", "terns"), 1, 0.5 * 0.5 + 0.5],
    [linkTo("x"), 0.4, 0],
  ];
  for (const [link, score, expected] of cases) {
    const priority = priorityOf(follow(visit("parent", [link], { scores: [score] })));
    assert(isNear(priority, expected, 1 / 255), `${priority} for ${expected}`);
  }
});

Deno.test("inheritance halves with each off-topic page, and after four the path is given up", () => {
  let evidence = follow(visit("good", ["x"], { scores: [1] }));
  for (const expected of [1 / 4, 1 / 8, 1 / 16, 1 / 32]) {
    assert(isNear(priorityOf(evidence), expected, 1 / 255));
    evidence = underOffTopicPage(evidence);
  }
  assert.equal(priorityOf(evidence), -Infinity);
});

Deno.test("a better link revives a URL, and a worse one takes nothing away", () => {
  const givenUp = [1, 2, 3, 4].reduce(underOffTopicPage, null);
  assert.equal(priorityOf(givenUp), -Infinity);
  const revived = follow(visit("good", ["x"], { scores: [1] }), givenUp);
  assert(priorityOf(revived) > 0);
  assert.equal(follow(visit("dull", ["x"]), revived), revived);
});

Deno.test("a URL goes to the queue of its best topic, by its own words if no link describes it", () => {
  const two = shark(["terns", "yawls"].map(topicFromText));
  const evidence = two.addLink(candidate("x"), visit("parent", [linkTo("x", "yawls")], { scores: [0, 0] }), 0);
  assert.equal(two.rank(candidate("x", evidence)).queue, 1);
  assert.equal(two.rank(candidate("wooden-yawls")).queue, 1);
});
