import type { Topic } from "../../../core/config/topic.ts";
import type { FormRecord, OpenForm, Query, QueryTable } from "../../../core/store/queries.ts";
import { languageOf } from "../../../core/text/language.ts";
import { stemmerFor } from "../../../core/text/stems.ts";
import { type KnownRecord, queryWordsOf } from "../../../ml/queries/known_records.ts";
import { estimateRelevance } from "../../../ml/queries/record_ranking.ts";

type Held = KnownRecord & Pick<FormRecord, "url" | "queryId"> & { isFetched?: boolean };

/** Words are chosen from this many of a form's newest records. Older ones keep the priority that they last had. */
const MAX_RECORDS = 3000;
const TOPIC_WORDS = 12;

/** The records that one form has given, in memory, with their words and relevance. */
export class FormRecords {
  readonly topicWords: string[];
  readonly siteWords: string[];
  readonly #held = new Map<number, Held>();
  readonly #language: string;
  readonly #stems = new Map<string, string>();

  constructor(private readonly table: QueryTable, { id, site, form }: OpenForm, private readonly topics: Topic[]) {
    const { lang, text } = table.siteText(site);
    this.#language = languageOf(lang, text);
    const labels = form.fields.flatMap(({ options = [] }) => options.map(({ label }) => label));
    const words = [...text.split("\n"), ...labels].flatMap((line) => this.#wordsOf(line));
    this.siteWords = [...Map.groupBy(words, (word) => word)].sort((a, b) => b[1].length - a[1].length).map(([word]) =>
      word
    );
    const lists = topics.map(({ words, terms }) => [...this.#wordsOf(words), ...terms.map(({ term }) => term)]);
    // Topics take turns.
    const inTurn = Array.from({ length: TOPIC_WORDS }, (_, n) => lists.flatMap((list) => list[n] ?? []));
    this.topicWords = [...new Set(inTurn.flat())];
    for (const record of table.records(id, MAX_RECORDS)) this.add(record);
  }

  get all(): (KnownRecord & Pick<FormRecord, "url">)[] {
    return [...this.#held.values()];
  }

  add({ key, url, queryId, text, score, seen }: FormRecord): void {
    const words = this.#wordsOf(text);
    this.#held.set(key, { url, queryId, rowWords: words, words, seen, rowScore: score, relevance: score });
    if (this.#held.size > MAX_RECORDS) this.#held.delete(this.#held.keys().next().value!);
  }

  seeAgain(key: number): void {
    const record = this.#held.get(key);
    if (record) record.seen++;
  }

  /** Reads what has been fetched and judged meanwhile, and estimates the relevance of the rest. */
  refresh(): void {
    const hasTopic = this.topics.length > 0;
    for (const record of this.#held.values()) {
      const page = record.url && (hasTopic || !record.isFetched) && this.table.pageOf(record.url);
      if (!page) continue;
      if (!record.isFetched) {
        record.words = [...new Set([...record.words, ...this.#wordsOf(this.table.leadOf(page.id)).slice(0, -1)])];
      }
      record.isFetched = true;
      record.pageScore = page.score ?? undefined;
    }
    const { stem } = stemmerFor(this.#language);
    const stemOf = (word: string): string => this.#stems.get(word) ?? this.#stems.set(word, stem(word)).get(word)!;
    if (hasTopic) estimateRelevance(this.all, this.topicWords.flatMap((words) => this.#wordsOf(words)), stemOf);
  }

  /** The relevance of the records that some queries were the first to give, as far as it exceeds `threshold`. */
  gainOf(queries: Query[], threshold: number = 0): number {
    const ids = new Set(queries.map(({ id }) => id));
    return this.#held.values().filter(({ queryId }) => ids.has(queryId!))
      .reduce((sum, { relevance, url }) => sum + Math.max(0, relevance - (url ? threshold : 0)), 0);
  }

  #wordsOf(text: string): string[] {
    return queryWordsOf(text, this.#language);
  }
}
