// Turns studies into the small model that agents judge by.
import { encode } from "@msgpack/msgpack";
import type { Topic } from "../../core/config/topic.ts";
import type { EncodedModel } from "./model.ts";
import { type PackedTable, packTable, topIndexes } from "../math/table.ts";
import type { Bilstm } from "./bilstm.ts";
import type { Corpus } from "./corpus.ts";
import { Cue, CUES } from "./features.ts";
import { ontologyOf } from "./ontology.ts";
import type { Study } from "./study.ts";

/** The topics share this many terms, of eight bytes each, but none gets fewer than it can judge by. */
const MOST_TERMS = 11_000;
const FEWEST_TERMS = 500;

/** The vocabulary indexes of the terms that a published table can least do without. */
export function mostTelling(cues: Float32Array, limit: number): number[] {
  const worth = new Float32Array(cues.length / CUES);
  for (let i = 0, at = 0; i < worth.length; i++, at += CUES) {
    const learned = 20 * cues[at + Cue.Profile] + Math.abs(cues[at + Cue.Contrast]);
    worth[i] = 100 * cues[at + Cue.Typed] + cues[at + Cue.Related] / 2 + learned;
  }
  return topIndexes(worth, limit);
}

export function encodeRelevanceModel(
  topics: Topic[],
  corpus: Corpus,
  studies: Study[],
  rarity: PackedTable,
  bilstm: Bilstm,
): Uint8Array {
  const model: EncodedModel = {
    rarity,
    bilstm,
    typed: studies.flatMap(({ scale }) => scale.facets.flat()),
    topics: studies.map(({ cues, scorerWith }, topic) => {
      const kept = mostTelling(cues, Math.max(FEWEST_TERMS, Math.floor(MOST_TERMS / topics.length)));
      return {
        cues: packTable(kept.map((i) => corpus.terms[i]), CUES, (row, cue) => cues[kept[row] * CUES + cue]),
        scorer: scorerWith("vocabulary"),
        ontology: ontologyOf(topics[topic]),
      };
    }),
  };
  return encode(model, { ignoreUndefined: true });
}
