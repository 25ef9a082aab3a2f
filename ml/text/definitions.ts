// What WordNet knows of a name, such as an anchor or a title: a puffin is a seabird, Kenya is part of Africa.
import { RecentMap } from "../recent_map.ts";
import { rarityOf } from "./rarity.ts";
import { keyOf, stemOf, termsOf } from "./terms.ts";
import { type Address, sensesOf, synsetAt } from "./wordnet.ts";

/** Pointers to broader synsets: hypernyms, classes, wholes, groups, fields and regions. */
const BROADER = new Set(["@", "@i", "#p", "#m", ";c", ";r"]);
/** What the words of a broader synset weigh, against those of the one below. */
const FADE = 0.7;
const MOST_STEPS = 5, MOST_SENSES = 3, MOST_WORDS = 6;

/** One sense of a name, as a vector of length 1. */
export interface Sense {
  terms: Uint32Array;
  weights: Float32Array;
  /** Keys of the synsets just above it, which it shares with things of its kind. */
  kinds: number[];
  /** The offsets of its synset and of those above it. */
  lineage: number[];
}

export interface Definition {
  /** Commonest first; empty if WordNet knows no part of the name. */
  senses: Sense[];
  /** The share of the name's words that the senses account for. */
  coverage: number;
}

interface Entry {
  words: number[];
  gloss: number[];
  broader: Address[];
}

const entries = new RecentMap<number, Entry>(20_000);
const definitions = new RecentMap<string, Definition>(10_000);

function entryAt(address: Address): Entry {
  let entry = entries.get(address.offset);
  if (!entry) {
    const { words, gloss, pointers } = synsetAt(address);
    const broader = pointers.filter(({ symbol, part }) => part === "n" && BROADER.has(symbol));
    entries.set(address.offset, entry = { words: termsOf(words.join(", ")), gloss: termsOf(gloss), broader });
  }
  return entry;
}

function senseAt(address: Address): Sense {
  const vector = new Map<number, number>(), kinds: number[] = [], lineage: number[] = [];
  let level = [address];
  for (let step = 0; step <= MOST_STEPS; step++) {
    const found = level.map(entryAt), weight = FADE ** step;
    for (const { words, gloss } of found) {
      for (const term of words) if (!vector.has(term)) vector.set(term, weight * rarityOf(term));
      if (step < 2) {
        for (const term of gloss) if (!vector.has(term)) vector.set(term, weight * weight * rarityOf(term));
      }
    }
    lineage.push(...level.map(({ offset }) => offset));
    level = found.flatMap(({ broader }) => broader).slice(0, 4);
    if (step < 3) kinds.push(...level.map(({ offset }) => keyOf(`@${offset}`)));
  }
  const weights = new Float32Array([...vector.values()]), length = Math.hypot(...weights) || 1;
  return {
    terms: new Uint32Array([...vector.keys()]),
    weights: weights.map((weight) => weight / length),
    kinds,
    lineage,
  };
}

/** Looks up the longest run of the name's words that is a noun, and among equals the one nearest to its head. */
function lookUp(name: string): Definition {
  const words = (name.match(/[\p{L}\p{N}][\p{L}\p{N}'.-]*/gu) ?? []).slice(0, MOST_WORDS);
  // The head of an English noun phrase is its last word, or the last before a preposition.
  const stop = words.findIndex((word, i) => i > 0 && !stemOf(word)), headEnd = stop < 0 ? words.length : stop;
  for (let length = words.length; length > 0; length--) {
    const starts = Array.from({ length: words.length - length + 1 }, (_, start) => start)
      .sort((a, b) => Math.abs(a + length - headEnd) - Math.abs(b + length - headEnd));
    for (const start of starts) {
      const phrase = words.slice(start, start + length).join(" "), senses = sensesOf(phrase, "n");
      if (senses.length && stemOf(phrase)) {
        return { senses: senses.slice(0, MOST_SENSES).map(senseAt), coverage: length / words.length };
      }
    }
  }
  return { senses: [], coverage: 0 };
}

export function define(name: string): Definition {
  let definition = definitions.get(name);
  if (!definition) definitions.set(name, definition = lookUp(name));
  return definition;
}
