// What WordNet says of a short text, such as an anchor or a title: a puffin is a seabird, Kenya is part of Africa.
import { LRUCache } from "lru-cache";
import { dot } from "../math/logistic.ts";
import { idfOf } from "./idf.ts";
import { phraseOf, stemOf, termsOf } from "./terms.ts";
import { type Address, sensesOf, type Synset, synsetAt } from "./wordnet.ts";

/** Pointers to broader synsets: hypernyms, classes, wholes, groups, fields and regions. */
const BROADER = new Set(["@", "@i", "#p", "#m", ";c", ";r"]);
/** The weight of a broader synset's words, relative to those of the synset below it. */
const DECAY = 0.7;
const MAX_DEPTH = 5;
const MAX_BROADER = 4;
const MAX_SENSES = 3;
const MAX_WORDS = 6;

/** One sense of a name: the terms of its synset, its gloss and its broader synsets, as a vector of length 1. */
export interface Sense {
  terms: number[];
  weights: number[];
  /** Keys of the synsets just above it, which it shares with things of its kind. */
  kinds: number[];
  /** The offsets of its synset and of its hypernyms. */
  hypernyms: number[];
}

/** What WordNet knows of a name. */
export interface Definition {
  /** Commonest first; empty if WordNet knows no part of the name. */
  senses: Sense[];
  /** The share of the name's words that the senses account for. */
  coverage: number;
}

interface Entry {
  offset: number;
  words: number[];
  gloss: number[];
  broader: Synset["pointers"];
  sense?: Sense;
}

const entries = new LRUCache<number, Entry>({ max: 30_000 });
const definitions = new LRUCache<string, Definition>({ max: 10_000 });

function entryAt(address: Address): Entry {
  let entry = entries.get(address.offset);
  if (!entry) {
    const { offset, words, gloss, pointers } = synsetAt(address);
    const broader = pointers.filter(({ symbol, part }) => part === "n" && BROADER.has(symbol));
    entries.set(offset, entry = { offset, words: termsOf(words.join(", ")), gloss: termsOf(gloss), broader });
  }
  return entry;
}

function hypernymsOf({ offset, broader }: Entry, steps: number): number[] {
  const hypernyms = steps ? broader.filter(({ symbol }) => symbol.startsWith("@")) : [];
  return [offset].concat(...hypernyms.map((address) => hypernymsOf(entryAt(address), steps - 1)));
}

function senseOf(entry: Entry): Sense {
  const terms: number[] = [];
  const weights: number[] = [];
  const kinds: number[] = [];
  function add(more: number[], weight: number): void {
    for (const term of more) {
      if (terms.includes(term)) continue;
      terms.push(term);
      weights.push(weight * idfOf(term));
    }
  }
  for (let step = 0, level = [entry], weight = 1; step <= MAX_DEPTH; step++, weight *= DECAY) {
    const above: Entry[] = [];
    for (const { offset, words, gloss, broader } of level) {
      add(words, weight);
      if (step < 2) add(gloss, weight * weight);
      if (step > 0 && step < 4) kinds.push(phraseOf([0, 0, offset]));
      for (const address of broader) if (above.length < MAX_BROADER) above.push(entryAt(address));
    }
    level = above;
  }
  const length = Math.sqrt(dot(weights, weights));
  return { terms, weights: weights.map((weight) => weight / length), kinds, hypernyms: hypernymsOf(entry, MAX_DEPTH) };
}

function senseAt(address: Address): Sense {
  const entry = entryAt(address);
  return entry.sense ??= senseOf(entry);
}

/** Looks up the longest run of the name's words that is a noun, and among equals the one nearest to its head. */
function lookUp(name: string): Definition {
  const words = (name.match(/[\p{L}\p{N}][\p{L}\p{N}'.-]*/gu) ?? []).slice(0, MAX_WORDS);
  // The head of an English noun phrase is its last word, or the last before a preposition.
  const stop = words.findIndex((word, i) => i > 0 && !stemOf(word));
  const headEnd = stop < 0 ? words.length : stop;
  for (let length = words.length; length > 0; length--) {
    const starts = Array.from({ length: words.length - length + 1 }, (_, start) => start)
      .sort((a, b) => Math.abs(a + length - headEnd) - Math.abs(b + length - headEnd));
    for (const start of starts) {
      const phrase = words.slice(start, start + length).join(" ");
      const senses = sensesOf(phrase, "n");
      if (senses.length && stemOf(phrase)) {
        return { senses: senses.slice(0, MAX_SENSES).map(senseAt), coverage: length / words.length };
      }
    }
  }
  return { senses: [], coverage: 0 };
}

/** Looks a name up in WordNet's nouns. Results are cached. */
export function define(name: string): Definition {
  let definition = definitions.get(name);
  if (!definition) definitions.set(name, definition = lookUp(name));
  return definition;
}
