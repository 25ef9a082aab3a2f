// Works out which remembered pages are on a topic. Every study starts again from the user's own words and
// examples, and never from the last study's result, so the topic cannot drift.
import { dot, fitLogistic, sigmoid } from "../math/logistic.ts";
import type { Definition } from "../text/definitions.ts";
import type { Vocabulary } from "../text/vocabulary.ts";
import type { Source, Weights } from "../weights/shipped.ts";
import type { Corpus } from "./corpus.ts";
import { Cue, CUES, type Fit, pageFeatures, type Reading, type Scale } from "./features.ts";
import { Profile } from "./profile.ts";
import type { Scorer } from "./scoring.ts";
import type { TypedWords } from "./typed_words.ts";

/** How often the profile is rebuilt from the pages that the one before it found. */
const ROUNDS = 2;
/** How firmly the shipped weights hold against the examples. */
const STIFFNESS = 5;
/** With fewer examples on a topic, it is judged as if it had none. */
const FEWEST_EXAMPLES = 3;

/** What is known of a topic's terms before any page is judged. */
export interface Lexicon extends TypedWords, Vocabulary {
  cosines: Map<number, number>;
}

/** A topic's profile, and what can be said by it. */
export interface Study {
  scale: Scale;
  /** The cues of the corpus's whole vocabulary. */
  cues: Float32Array;
  /** A remembered page with the definition of its title; valid until the next call. */
  read(page: number): Reading;
  fitOf(definition: Definition): Fit;
  /** For a judge that has the given source, with weights that are fitted to the topic's examples if it has any. */
  scorerWith(source: Source): Scorer;
}

function givenCues({ terms, indexes }: Corpus, { typed, facets, related, cosines }: Lexicon): Float32Array {
  const cues = new Float32Array(terms.length * CUES);
  const columns = [[Cue.Typed, typed], [Cue.Related, related], [Cue.Cosine, cosines]] as const;
  for (const [cue, values] of columns) {
    values.forEach((value, term) => {
      const index = indexes.get(term);
      if (index !== undefined) cues[index * CUES + cue] = value;
    });
  }
  // A typed word is related to the topic even if WordNet lacks it; the less so, the more words it takes to say the thing.
  for (const facet of facets) {
    for (const term of facet) {
      const at = indexes.get(term)! * CUES;
      cues[at + Cue.Related] = Math.max(cues[at + Cue.Related], cues[at + Cue.Typed] / facet.length);
    }
  }
  return cues;
}

/** Later senses count for less, and the one that fits best wins. */
function fitOf({ senses, coverage }: Definition, corpus: Corpus, cues: Float32Array, { narrower }: Lexicon): Fit {
  const fit = { coverage, profile: 0, related: 0, typed: 0, narrower: 0 };
  for (let rank = 0, trust = (1 + coverage) / 2; rank < senses.length; rank++, trust *= 0.8) {
    const { weights, lineage } = senses[rank];
    const indexes = corpus.indexesOf(senses[rank]);
    let profile = 0;
    let related = 0;
    let typed = 0;
    for (let i = 0; i < indexes.length; i++) {
      if (indexes[i] < 0) continue;
      const at = indexes[i] * CUES;
      profile += weights[i] * cues[at + Cue.Profile] * Math.max(0, cues[at + Cue.Contrast]);
      related += weights[i] * weights[i] * cues[at + Cue.Related];
      typed += weights[i] * cues[at + Cue.Typed];
    }
    fit.profile = Math.max(fit.profile, trust * Math.sqrt(10 * profile));
    fit.related = Math.max(fit.related, trust * Math.sqrt(related));
    fit.typed = Math.max(fit.typed, trust * typed);
    if (!fit.narrower && lineage.some((offset) => narrower.has(offset))) fit.narrower = trust;
  }
  return fit;
}

/** `labels` holds what is certain of each page. */
export function studyTopic(corpus: Corpus, lexicon: Lexicon, labels: (boolean | undefined)[], weights: Weights): Study {
  const given = givenCues(corpus, lexicon);
  const { facets } = lexicon;
  const typed = lexicon.typed.values().reduce((sum, weight) => sum + weight, 0) || 1;
  const stage = !labels.length ? "start" : labels.filter(Boolean).length < FEWEST_EXAMPLES ? "untaught" : "taught";
  const usable = (source: Source): Source => lexicon.related.size ? source : "words";

  function studyOf(beliefs: number[]): Study {
    const profile = new Profile(corpus, given, beliefs, labels);
    const cues = profile.cues();
    const scale = { ...profile.scale, typed, facets };
    const read = (p: number): Reading => ({
      ...profile.read(p),
      definition: fitOf(corpus.definitions[p], corpus, cues, lexicon),
    });

    function scorerWith(source: Source): Scorer {
      const prior = weights.page[stage][usable(source)];
      const { bilstmShare } = weights;
      if (stage !== "taught") {
        return {
          scale,
          weights: prior,
          plain: weights.page.start.words,
          bilstmShare: lexicon.related.size && bilstmShare,
        };
      }
      const rows = labels.flatMap((label, p) =>
        label === undefined ? [] : { features: pageFeatures(read(p), scale), target: Number(label) }
      );
      return { scale, weights: fitLogistic(rows, prior, STIFFNESS), bilstmShare };
    }

    return { scale, cues, read, scorerWith, fitOf: (definition) => fitOf(definition, corpus, cues, lexicon) };
  }

  let study = studyOf(labels.map(() => 0));
  for (let round = 0; round < ROUNDS; round++) {
    const { read, scale } = study;
    const head = weights.page[round ? stage : "start"][usable("definitions")];
    study = studyOf(labels.map((_, p) => sigmoid(dot(head, pageFeatures(read(p), scale)))));
  }
  return study;
}
