import type { GivenOptions } from "../core/config/options.ts";
import { makePlan } from "../core/config/plan.ts";
import { readModelFile } from "../ml/learner/model_file.ts";
import { decodeLearner } from "../ml/learner/saved_learner.ts";
import { say } from "../cli/output/terminal.ts";

/** Reads `--model FILE`. The model brings its topics along, unless topics are given. */
export async function withModel(
  given: GivenOptions,
  path?: string,
): Promise<{ given: GivenOptions; learner?: Uint8Array }> {
  if (path === undefined) return { given };
  const { topics, learner } = await readModelFile(path);
  const names = topics.map(({ name }) => name);
  // A learner that this version cannot read is refused now, and not once it is in a crawl's folder.
  decodeLearner(learner, names, false);
  if (!given.topic?.length && !given.topics?.length) return { given: { ...given, topics }, learner };
  for (const { name } of makePlan(given).topics.filter(({ name }) => !names.includes(name))) {
    say(`warning: ${path} knows nothing of "${name}". Topics are matched by name, and it has: ${names.join("; ")}.`);
  }
  return { given, learner };
}
