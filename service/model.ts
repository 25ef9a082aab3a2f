import type { GivenOptions } from "../core/config/options.ts";
import { makePlan } from "../core/config/plan.ts";
import { readModelFile } from "../ml/learner/model_file.ts";
import { decodeLearner } from "../ml/learner/saved_learner.ts";

/** Options, and the saved learner that a crawl with them starts from. */
export interface OptionsWithModel {
  given: GivenOptions;
  learner?: Uint8Array;
}

/** Reads the model file at `path`, if there is one. Its topics are used unless topics are given. */
export async function withModel(
  given: GivenOptions,
  path: string | undefined,
  notify: (message: string) => void,
): Promise<OptionsWithModel> {
  if (path === undefined) return { given };
  const { topics, learner } = await readModelFile(path);
  const names = topics.map(({ name }) => name);
  // A learner that this version cannot read is refused now, and not once it is in a crawl's folder.
  decodeLearner(learner, names, false);
  if (!given.topic?.length && !given.topics?.length) return { given: { ...given, topics }, learner };
  for (const { name } of makePlan(given).topics.filter(({ name }) => !names.includes(name))) {
    notify(`warning: ${path} has no topic "${name}". Topics are matched by name, and it has: ${names.join("; ")}.`);
  }
  return { given, learner };
}
