// Searches the pages whose text is not stored, by their title, their URL, and the main terms that the learner reads.
// It scans them, since an index would cost every crawl time and space for a rare search.
import type { Clause, SearchQuery } from "../../core/search/query.ts";
import { fold } from "../../core/search/terms.ts";
import type { PageFilter } from "../../core/store/corpus.ts";
import { textlessPages } from "../../core/store/search.ts";
import type { Store } from "../../core/store/store.ts";
import { wordsOf } from "../../core/text/words.ts";
import { decodeDigest } from "../../ml/relevance/digest.ts";
import { analyzersFor } from "../../ml/text/analyzer.ts";
import { queryWordsOf } from "../../ml/text/query.ts";
import { wordsOfUrl } from "../../ml/text/terms.ts";

/** A page that has all the words. Its score is at most 1, which it gets if its title or URL has them all. */
export interface TextlessMatch {
  id: number;
  score: number;
}

/** The occurrences among a page's main terms that count half as much as the title. */
const HALF_COUNT = 4;
const PAGES_PER_STEP = 10_000;

/** The matches, the best first. The terms have no order, so a phrase stands for its words. */
export function findTextless(
  store: Store,
  query: SearchQuery,
  filter: PageFilter,
  onStep?: () => void,
): TextlessMatch[] {
  const matches: TextlessMatch[] = [];
  if (!query.wanted.length) return matches;
  const analyzerFor = analyzersFor(queryWordsOf(store.plan.topics));
  const byLanguage = new Map<string, { wanted: Word[]; unwanted: Word[][] }>();
  let scanned = 0;
  for (const { digest, ...page } of textlessPages(store, filter)) {
    if (++scanned % PAGES_PER_STEP === 0) onStep?.();
    const { terms, counts, language } = decodeDigest(digest);
    const { termsOf } = analyzerFor(language || "en");
    if (!byLanguage.has(language)) {
      const wordsIn = (clause: Clause): Word[] => searchedWords(clause, termsOf);
      byLanguage.set(language, { wanted: query.wanted.flatMap(wordsIn), unwanted: query.unwanted.map(wordsIn) });
    }
    const name = `${page.title} ${URL.parse(page.url)?.hostname} ${wordsOfUrl(page.url)}`;
    const nameTerms = termsOf(name);
    const worthOf = ({ term, start }: Word): number => {
      if (nameTerms.includes(term) || (start && wordsOf(name).some((word) => fold(word).startsWith(start)))) return 1;
      const count = counts[terms.indexOf(term)] ?? 0;
      return count / (count + HALF_COUNT);
    };
    const hasAll = (words: Word[]): boolean => words.length > 0 && words.every(worthOf);
    const { wanted, unwanted } = byLanguage.get(language)!;
    if (!hasAll(wanted) || unwanted.some(hasAll)) continue;
    matches.push({ id: page.id, score: wanted.reduce((sum, word) => sum + worthOf(word), 0) / wanted.length });
  }
  return matches.sort((a, b) => b.score - a.score);
}

/** A typed word's term, and for a prefix its letters. Terms are hashes, so a prefix is found only in the title and URL. */
interface Word {
  term: number;
  start?: string;
}

/** Stop words have no term, and are left out. */
function searchedWords({ words, isPrefix }: Clause, termsOf: (text: string) => number[]): Word[] {
  return words.flatMap((word, index): Word[] => {
    const [term = 0] = termsOf(word);
    if (isPrefix && index === words.length - 1) return [{ term, start: fold(word) }];
    return term ? [{ term }] : [];
  });
}
