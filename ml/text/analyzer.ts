// Turns a page's text into terms by the page's language. The language of the typed words is unknown, so a query word
// has one canonical term, which is what `termsOf` gives it, and its forms in every language are mapped to that.
import { LRUCache } from "lru-cache";
import { DEFAULT_STEMMER, stemmerFor } from "../../core/text/stems.ts";
import { isStopWord } from "../../core/text/stop_words.ts";
import { foldWord } from "../../core/text/words.ts";
import { camelCaseParts, isCompoundOf } from "./compounds.ts";
import { keyOf, termsOfWord, tokenizerOf } from "./terms.ts";

/** Gives the terms of texts in one language. */
export interface Analyzer {
  /** The terms in order, at most `limit` of them. A compound gives its own term, then those of its query words. */
  termsOf(text: string, limit?: number): number[];
}

function analyzerFor(queryWords: string[], language: string): Analyzer {
  const stemmer = stemmerFor(language);
  const query = queryWords.flatMap((word) =>
    termsOfWord(word).map((term) => ({ term, folded: foldWord(word), stem: stemmer.stem(word) }))
  );
  const byStem = Map.groupBy(query, ({ stem }) => stem);
  const byTerm = Map.groupBy(query, ({ term }) => term);

  /** The canonical terms of the query words that a word is a form of. */
  function canonicalTermsOf(word: string, stem: string): number[] {
    let typed = byStem.get(stem);
    // The second look-up finds words that were typed in English, or without their accents.
    if (stemmer !== DEFAULT_STEMMER) typed ??= byTerm.get(keyOf(DEFAULT_STEMMER.stem(word)));
    return typed?.map(({ term }) => term) ?? [];
  }

  function analyze(word: string): number[] {
    const folded = foldWord(word);
    // Kana are Japanese on any page, such as one that is only half translated.
    if (stemmer.isIgnored(word) || isStopWord(word, "ja")) {
      // A stop word that the user typed counts, unless it may be a short English word: "die" on a German page.
      return /^\w{1,3}$/.test(folded) ? [] : query.filter((typed) => typed.folded === folded).map(({ term }) => term);
    }
    const stem = stemmer.stem(word);
    if (!stem) return [];
    const canonical = canonicalTermsOf(word, stem);
    const inside = query.filter((typed) =>
      isCompoundOf(folded, stem, typed.stem, language) || isCompoundOf(folded, stem, typed.folded, language)
    );
    const terms = canonical.length ? canonical : [keyOf(stem)];
    for (const { term } of inside) terms.push(term);
    for (const part of camelCaseParts(word)) terms.push(...canonicalTermsOf(part, stemmer.stem(part)));
    return terms.length > 1 ? [...new Set(terms)] : terms;
  }

  return { termsOf: tokenizerOf(analyze) };
}

/** An analyzer outlives a model, since a new one would stem every word again. */
const analyzers = new LRUCache<string, Analyzer>({ max: 256 });

/** Gives the analyzer for a language's ISO 639-1 code. `queryWords` come from `queryWordsOf`. */
export function analyzersFor(queryWords: string[]): (language: string) => Analyzer {
  const query = JSON.stringify(queryWords);
  const own = new Map<string, Analyzer>();
  return (language) => {
    if (!own.has(language)) {
      own.set(language, analyzers.get(language + query) ?? analyzerFor(queryWords, language));
      analyzers.set(language + query, own.get(language));
    }
    return own.get(language)!;
  };
}
