// The learner's state as bytes, for crawl folders and model files. Topics are matched by name, so that another crawl
// can reuse the ones that it shares.
import { decode, encode } from "@msgpack/msgpack";
import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import type { HostStats } from "../links/exploration.ts";
import { DEFAULT_HYPERPARAMETERS, type Hyperparameters } from "../layout/bilstm.ts";
import { decodeDigest, encodeDigest } from "../relevance/digest.ts";
import type { SavedSkipGram } from "../text/skip_gram.ts";
import type { CorpusPage } from "./training_set.ts";

/** Version 1, of release 0.1, has no evidence and no vectors, and its pages' digests have only their terms. */
const VERSION = 2;

/** Everything that a learner needs to continue. */
export interface LearnerState {
  /** How many pages it has been given, including those that it has since dropped. */
  pageCount: number;
  pages: CorpusPage[];
  hosts: [key: number, HostStats][];
  anchors: string[];
  embeddings: SavedSkipGram;
  hyperparameters: Hyperparameters;
}

const numbers = z.array(z.number());
const bytes = z.instanceof(Uint8Array);
const count = z.int().nonnegative();
const topicScore = z.object({ score: z.number(), label: z.boolean().optional(), linkFeatures: numbers.optional() });

/** The stored format. Its keys are released, so some differ from those of `LearnerState`. */
const storedSchema = z.object({
  version: z.literal([1, VERSION]),
  topics: z.array(z.string()),
  lessons: count,
  pages: z.array(z.object({
    id: z.number().optional(),
    url: z.string(),
    title: z.string(),
    digest: bytes,
    signs: numbers,
    standings: z.array(topicScore),
    evidence: bytes.optional(),
    vector: bytes.optional(),
  })),
  hosts: z.array(z.tuple([count, z.object({ pages: count, found: count, hasSeed: z.boolean().optional() })])),
  anchors: z.array(z.string()),
  embeddings: z.object({ terms: numbers, counts: numbers, rows: bytes, tokens: count }),
  hyperparameters: z.object({
    units: count,
    learningRate: z.number(),
    epochs: count,
    batchSize: count.min(1),
    decay: z.number(),
  }),
});

type Stored = z.infer<typeof storedSchema>;

/** Encodes a learner's state. `topics` are the names of its topics, in order. */
export function encodeLearner({ pageCount, pages, ...rest }: LearnerState, topics: string[]): Uint8Array {
  const storedPages = pages.map(({ id, url, title, features, linkTerms, byTopic, evidence, vector }) => ({
    ...{ id, url, title, digest: encodeDigest(features), signs: linkTerms, standings: byTopic, evidence },
    vector: vector &&
      Uint8Array.from(vector, (value) => Math.round(128 + 127 * Math.sign(value) * Math.abs(value) ** 0.5)),
  }));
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
  const { lessons, pages, hosts, topics: savedTopics, version, ...rest } = parse(saved);
  const savedIndexes = topics.map((name) => savedTopics.indexOf(name));
  return {
    ...rest,
    pageCount: lessons,
    // Those of version 1 are for a BiLSTM that read words.
    hyperparameters: version === 1 ? DEFAULT_HYPERPARAMETERS : rest.hyperparameters,
    hosts: resumes ? hosts : [],
    pages: pages.map(({ id, url, title, digest, signs, standings, evidence, vector }) => ({
      id: resumes ? id : undefined,
      url,
      title,
      features: decodeDigest(digest),
      linkTerms: signs,
      evidence: evidence && new Uint8Array(evidence),
      vector: vector && Float32Array.from(vector, (byte) => Math.sign(byte - 128) * ((byte - 128) / 127) ** 2),
      byTopic: savedIndexes.map((index) => standings[index] ?? { score: 0 }),
    })),
  };
}
