import type { Topic } from "../../core/config/topic.ts";
import type { PageText } from "../../ml/contracts.ts";
import { termsOf } from "../../ml/text/terms.ts";

/** How often each word that the user gave a topic occurs in a page, in any of its forms. Stop words are left out. */
export function topicWordsIn({ title, text }: PageText, { words, terms }: Topic): Record<string, number> {
  const occurrences = Map.groupBy(termsOf(`${title}\n${text}`), (term) => term);
  const typed = [words, ...terms.flatMap(({ term, synonyms }) => [term, ...synonyms])].join(" ").split(/[\s,;:]+/);
  return Object.fromEntries(typed.flatMap((word) => {
    const counts = termsOf(word).map((term) => occurrences.get(term)?.length ?? 0);
    return counts.length ? [[word, Math.min(...counts)]] : [];
  }));
}
