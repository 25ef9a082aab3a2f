import type { GivenOptions } from "../core/options.ts";

/** Reads `--model FILE`. The model brings its topics along, unless topics are given. */
export async function withModel(
  given: GivenOptions,
  path?: string,
): Promise<{ given: GivenOptions; learner?: Uint8Array }> {
  if (path === undefined) return { given };
  const { topics, learner } = await (await import("../ml/model_file.ts")).readModelFile(path);
  return { given: given.topic?.length || given.topics?.length ? given : { ...given, topics }, learner };
}
