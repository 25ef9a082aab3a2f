// The learner's state as bytes. Topics go by name, so that another crawl can take up what fits its own.
import { decode, encode } from "@msgpack/msgpack";
import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import type { HostRecord } from "../links/exploration.ts";
import type { Page } from "./training_set.ts";
import type { Bilstm } from "../relevance/bilstm.ts";
import { decodePageFeatures, encodePageFeatures } from "../relevance/page_features.ts";
import type { Hyperparameters } from "../relevance/hyperparameters.ts";
import type { SavedSkipGram } from "../text/skip_gram.ts";

/** Goes up when terms, digests or features change their meaning. */
const VERSION = 1;

export interface LearnerState {
  /** How many lessons it has had. */
  lessons: number;
  pages: Page[];
  hosts: [key: number, HostRecord][];
  anchors: string[];
  embeddings: SavedSkipGram;
  hyperparameters: Hyperparameters;
  /** The BiLSTM as fitted to examples, and their fingerprint. */
  fitted?: { bilstm: Bilstm; examples: number };
}

const numbers = z.array(z.number());
const bytes = z.instanceof(Uint8Array);
const count = z.int().nonnegative();
const lstm = z.object({ kernel: numbers, recurrent: numbers, bias: numbers });
const standing = z.object({ score: z.number(), label: z.boolean().optional(), linkFeatures: numbers.optional() });
const savedSchema = z.object({
  version: z.literal(VERSION),
  topics: z.array(z.string()),
  lessons: count,
  pages: z.array(z.object({
    id: z.number().optional(),
    url: z.string(),
    title: z.string(),
    digest: bytes,
    signs: numbers,
    standings: z.array(standing),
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

export function encodeLearner(state: LearnerState, topics: string[]): Uint8Array {
  const pages = state.pages.map((page) => ({ ...page, digest: encodePageFeatures(page.digest) }));
  return encode({ ...state, version: VERSION, topics, pages }, { ignoreUndefined: true });
}

function parse(saved: Uint8Array): z.infer<typeof savedSchema> {
  try {
    return savedSchema.parse(decode(saved));
  } catch (cause) {
    throw new InputError("The saved model is damaged, or was not made by this version of Godwit. Train it again.", {
      cause,
    });
  }
}

/** Unless the same crawl resumes, the pages lose their ids and no host counts as tried. */
export function decodeLearner(saved: Uint8Array, topics: string[], resumes: boolean): LearnerState {
  const state = parse(saved);
  const places = topics.map((name) => state.topics.indexOf(name));
  const pages = state.pages.map((page) => ({
    ...page,
    id: resumes ? page.id : undefined,
    digest: decodePageFeatures(page.digest),
    standings: places.map((place) => page.standings[place] ?? { score: 0 }),
  }));
  return { ...state, pages, hosts: resumes ? state.hosts : [] };
}
