import type { Topic } from "../../core/config/topic.ts";
import type { Verdict } from "../contracts.ts";
import type { Encoder } from "../encoder/encoder.ts";
import { createLearner } from "../learner/learner.ts";
import { trainOnPages } from "../learner/train_on_pages.ts";
import type { Replay } from "./replay.ts";

/** Stands in for labels: the verdicts of a separate learner that has read every page. */
export async function classifyAll(
  pages: Replay["pages"],
  topics: Topic[],
  encoder?: Encoder,
): Promise<Map<string, Verdict>> {
  const verdicts = await trainOnPages(createLearner(topics, undefined, { encoder }), [...pages]);
  return new Map(pages.keys().map((url, index) => [url, verdicts[index]]));
}
