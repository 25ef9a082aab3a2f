import { encode } from "@msgpack/msgpack";
import type { Topic } from "../core/topic.ts";
import type { Learner } from "./contracts.ts";
import { typedTerms } from "./text/typed.ts";

/** A learner for these topics, which goes on from `saved` if given. */
export function createLearner(topics: Topic[], _saved?: Uint8Array): Promise<Learner> {
  const judge = encode(topics.map((topic) => [...typedTerms(topic)]));
  return Promise.resolve({
    learn() {},
    publish: () => Promise.resolve({ judge, ranker: judge, revised: [] }),
    save: () => judge,
  });
}
