// Turns a page's text into terms by the page's language. The language of the typed words is unknown, so a query word
// has one canonical term, which is what `termsOf` gives it, and its forms in every language are mapped to that.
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
    // The second look-up finds words that were typed in English, or without their accents.
    return (byStem.get(stem) ?? byTerm.get(keyOf(DEFAULT_STEMMER.stem(word))) ?? []).map(({ term }) => term);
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
    return [
      ...canonical.length ? canonical : [keyOf(stem)],
      ...inside.map(({ term }) => term),
      ...camelCaseParts(word).flatMap((part) => canonicalTermsOf(part, stemmer.stem(part))),
    ];
  }

  return { termsOf: tokenizerOf((word) => [...new Set(analyze(word))]) };
}

/** Gives the analyzer for a language's ISO 639-1 code, which is made once. `queryWords` come from `queryWordsOf`. */
export function analyzersFor(queryWords: string[]): (language: string) => Analyzer {
  const analyzers = new Map<string, Analyzer>();
  return (language) => {
    if (!analyzers.has(language)) analyzers.set(language, analyzerFor(queryWords, language));
    return analyzers.get(language)!;
  };
}
