// The learner's state as bytes, for crawl folders and model files. Topics are matched by name, so that another crawl
// can reuse the ones that it shares.
import { decode, encode } from "@msgpack/msgpack";
import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import type { HostStats } from "../links/exploration.ts";
import type { Bilstm } from "../relevance/bilstm.ts";
import type { Hyperparameters } from "../relevance/hyperparameters.ts";
import { decodePageFeatures, encodePageFeatures } from "../relevance/page_features.ts";
import type { SavedSkipGram } from "../text/skip_gram.ts";
import type { CorpusPage } from "./training_set.ts";

/** Must go up when terms or features change their meaning. */
const VERSION = 1;

/** Everything that a learner needs to continue. */
export interface LearnerState {
  /** How many pages it has been given, including those that it has since dropped. */
  pageCount: number;
  pages: CorpusPage[];
  hosts: [key: number, HostStats][];
  anchors: string[];
  embeddings: SavedSkipGram;
  hyperparameters: Hyperparameters;
  /** The BiLSTM as fitted to the user's examples, and the fingerprint of those examples. */
  fitted?: { bilstm: Bilstm; examples: number };
}

const numbers = z.array(z.number());
const bytes = z.instanceof(Uint8Array);
const count = z.int().nonnegative();
const lstm = z.object({ kernel: numbers, recurrent: numbers, bias: numbers });
const topicScore = z.object({ score: z.number(), label: z.boolean().optional(), linkFeatures: numbers.optional() });

/** The stored format. Its keys are released, so some differ from those of `LearnerState`. */
const storedSchema = z.object({
  version: z.literal(VERSION),
  topics: z.array(z.string()),
  lessons: count,
  pages: z.array(z.object({
    id: z.number().optional(),
    url: z.string(),
    title: z.string(),
    digest: bytes,
    signs: numbers,
    standings: z.array(topicScore),
  })),
  hosts: z.array(z.tuple([count, z.object({ pages: count, found: count })])),
  anchors: z.array(z.string()),
  embeddings: z.object({ terms: numbers, counts: numbers, rows: bytes, tokens: count }),
  hyperparameters: z.object({
    units: count,
    learningRate: z.number(),
    epochs: count,
    batchSize: count.min(1),
    decay: z.number(),
  }),
  fitted: z.object({ bilstm: z.object({ forward: lstm, backward: lstm, output: numbers }), examples: count })
    .optional(),
});

type Stored = z.infer<typeof storedSchema>;

/** Encodes a learner's state. `topics` are the names of its topics, in order. */
export function encodeLearner({ pageCount, pages, ...rest }: LearnerState, topics: string[]): Uint8Array {
  const storedPages = pages.map(({ id, url, title, features, linkTerms, byTopic }) => (
    { id, url, title, digest: encodePageFeatures(features), signs: linkTerms, standings: byTopic }
  ));
  const stored = { lessons: pageCount, pages: storedPages, ...rest, version: VERSION, topics };
  return encode(stored, { ignoreUndefined: true });
}

function parse(saved: Uint8Array): Stored {
  try {
    return storedSchema.parse(decode(saved));
  } catch (cause) {
    throw new InputError("The saved model is damaged, or was not made by this version of Godwit. Train it again.", {
      cause,
    });
  }
}

/**
 * Decodes a learner's state for the named topics. Unless the same crawl `resumes`, page ids and host counts are
 * dropped, since they hold only within one crawl. Throws an `InputError` for damaged bytes or another version.
 */
export function decodeLearner(saved: Uint8Array, topics: string[], resumes: boolean): LearnerState {
  const { lessons, pages, hosts, topics: savedTopics, version: _, ...rest } = parse(saved);
  const savedIndexes = topics.map((name) => savedTopics.indexOf(name));
  return {
    ...rest,
    pageCount: lessons,
    hosts: resumes ? hosts : [],
    pages: pages.map(({ id, url, title, digest, signs, standings }) => ({
      id: resumes ? id : undefined,
      url,
      title,
      features: decodePageFeatures(digest),
      linkTerms: signs,
      byTopic: savedIndexes.map((index) => standings[index] ?? { score: 0 }),
    })),
  };
}
