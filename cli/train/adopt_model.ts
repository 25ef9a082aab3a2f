import type { GivenOptions } from "../../core/options.ts";
import { holdsCrawl, openForReading } from "../../core/store/folder.ts";
import { say } from "../terminal.ts";
import { withModel } from "../with_model.ts";
import { learnExamples } from "./learn_examples.ts";

/** Has a new crawl in `dir` start from the model in a file. Returns the options with the model's topics. */
export async function adoptModel(dir: string, flags: GivenOptions, path: string): Promise<GivenOptions> {
  const { given, learner } = await withModel(flags, path);
  if (await hasModel(dir)) say(`The crawl in ${dir} has a model already, and goes on with that.`);
  else if (given.seeds?.length || holdsCrawl(dir)) await learnExamples(dir, { ...given, examples: [] }, learner);
  return given;
}

async function hasModel(dir: string): Promise<boolean> {
  using store = holdsCrawl(dir) ? await openForReading(dir) : undefined;
  return store?.settings.get("model") !== undefined;
}
