// Chooses the next word from the records found so far (Ntoulas, Zerfos and Cho, "Downloading Textual Hidden Web
// Content Through Keyword Queries", 2005): the one that promises the most new records for a request.
import type { KnownRecord } from "./known_records.ts";

/** What a form's answers have shown of it. */
export interface ListShape {
  /** The rows on a full page. */
  pageSize: number;
  /** The most results that it gives for one query, or Infinity. */
  cutOff: number;
}

/** The known records lean towards the topic, so each that is off it stands for several matches. */
const OFF_TOPIC_MATCHES = 3;
/** One record is little evidence, so each word is taken to have this many more matches that bring nothing. */
const PRIOR_MATCHES = 1;

/**
 * Few queries have met a record where others like it are still unknown (Good, 1953). So a record's promise is its
 * relevance over the times that it was seen, and a word's is the mean of its matches.
 */
export function bestWord(records: KnownRecord[], asked: ReadonlySet<string>, shape: ListShape): string | undefined {
  const totals = new Map<string, { matches: number; promise: number }>();
  for (const { words, seen, relevance } of records) {
    for (const word of words) {
      const total = totals.get(word) ?? totals.set(word, { matches: 0, promise: 0 }).get(word)!;
      total.matches += relevance + OFF_TOPIC_MATCHES * (1 - relevance);
      total.promise += relevance / seen;
    }
  }
  let best: { word: string; value: number } | undefined;
  for (const [word, { matches, promise }] of totals) {
    const value = promise / (matches + PRIOR_MATCHES) * resultsPerRequest(matches, shape);
    if (!asked.has(word) && (!best || value > best.value)) best = { word, value };
  }
  return best?.word;
}

function resultsPerRequest(matches: number, { pageSize, cutOff }: ListShape): number {
  const shown = Math.min(matches, cutOff);
  // The last page is half full on average.
  const requests = Math.max(1, shown / pageSize + 0.5);
  // A list that is cut off shows the records that the form puts first, and other words have given those.
  return shown / requests * Math.sqrt(shown / matches);
}
