import type { GivenOptions } from "../core/config/options.ts";
import { canReplaceEncoder, resolveEncoder } from "../core/config/encoder.ts";
import { InputError } from "../core/errors.ts";
import { makePlan } from "../core/config/plan.ts";
import { readModelFile } from "../ml/learner/model_file.ts";
import { decodeLearner } from "../ml/learner/saved_learner.ts";

/** Options, and the saved learner that a crawl with them starts from. */
export interface OptionsWithModel {
  given: GivenOptions;
  learner?: Uint8Array;
}

/** Reads the model file at `path`, if there is one. Its topics and its encoder are used unless others are given. */
export async function withModel(
  given: GivenOptions,
  path: string | undefined,
  notify: (message: string) => void,
): Promise<OptionsWithModel> {
  if (path === undefined) return { given };
  const { topics, learner, encoder } = await readModelFile(path);
  if (given.encoder && !canReplaceEncoder(encoder, resolveEncoder(given.encoder))) {
    throw new InputError(`${path} was trained with the encoder ${encoder}. Leave out --encoder.`, { field: "encoder" });
  }
  if (encoder) given = { ...given, encoder: given.encoder ?? encoder };
  const names = topics.map(({ name }) => name);
  // A learner that this version cannot read is refused now, and not once it is in a crawl's folder.
  decodeLearner(learner, names, false);
  if (!given.topic?.length && !given.topics?.length) return { given: { ...given, topics }, learner };
  for (const { name } of makePlan(given).topics.filter(({ name }) => !names.includes(name))) {
    notify(`warning: ${path} has no topic "${name}". Topics are matched by name, and it has: ${names.join("; ")}.`);
  }
  return { given, learner };
}
