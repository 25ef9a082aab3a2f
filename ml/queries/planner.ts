// Decides what to ask a form next. It keeps no state of its own, so a restarted crawl goes on from its stored queries.
import type { FormValues } from "../../core/forms/query_url.ts";
import type { SendableForm } from "../../core/forms/sendable.ts";
import type { Query } from "../../core/store/queries.ts";
import type { KnownRecord } from "./known_records.ts";
import { type MenuQuery, searchMenus } from "./menus.ts";
import { bestWord, type ListShape } from "./words.ts";

/** All that the choice of a query depends on. */
export interface FormHistory {
  form: SendableForm;
  /** Those that are over, in order. */
  queries: Query[];
  records: KnownRecord[];
  /** Empty without a topic. */
  topicWords: string[];
  /** The commonest words of the form's site, for want of any record. */
  siteWords: string[];
  /** What the new records of some queries are worth, in relevant records. */
  gainOf(queries: Query[]): number;
}

/** A query to send. */
export type Planned = Pick<Query, "purpose" | "values">;

/** No record has it, so its answer shows what every page of results lists anyway. */
const NO_WORD = "zqxvkjw";
/** A box is left after this many words without a result, if none had any. */
const STARTING_WORDS = 8;
const MAX_BOXES = 3;
/** A way of asking has stopped paying once its last requests have each brought less than this gain. */
const RECENT_REQUESTS = 20;
const LEAST_GAIN = 0.05;
/** Combinations of menus may be sparse, so they get longer. */
const RECENT_MENU_REQUESTS = 40;
const USUAL_PAGE_SIZE = 10;

/** The next query, or nothing if the form has no more to give. */
export function planQuery(history: FormHistory): Planned | undefined {
  const { form: { boxes }, queries, topicWords } = history;
  if (boxes.length && !queries.length) return { purpose: "blank", values: { [boxes[0]]: NO_WORD } };
  const emptyBox = boxes.length ? { [boxes[0]]: "" } : {};
  // An empty box may list everything, which is the cheapest way to all records, but not to those of a topic.
  const [first, second] = [() => byMenus(history, emptyBox), () => byWords(history)];
  return (topicWords.length ? second() ?? first() : first() ?? second()) ?? byMenusWithWord(history);
}

/** The last queries, that took at least `requests` together. Empty if all took fewer. */
export function lastQueries(queries: Query[], requests: number): Query[] {
  let sum = 0;
  const from = queries.findLastIndex((query) => (sum += query.requests) >= requests);
  return from < 0 ? [] : queries.slice(from);
}

function pays(queries: Query[], requests: number, { gainOf }: FormHistory): boolean {
  const last = lastQueries(queries, requests);
  return !last.length || gainOf(last) >= LEAST_GAIN * requests;
}

/** A later box is tried only if no word has found anything in those before it. */
function byWords(history: FormHistory): Planned | undefined {
  const { form, records, topicWords, siteWords } = history;
  for (const box of form.boxes.slice(0, MAX_BOXES)) {
    const queries = history.queries.filter(({ purpose, values }) => purpose === "word" && box in values);
    const asked = new Set(queries.map(({ values }) => values[box]));
    const hasResults = queries.some(({ results }) => results);
    const goesOn = hasResults
      ? pays(queries, RECENT_REQUESTS, history)
      : asked.size < topicWords.length + STARTING_WORDS;
    const isNew = (word: string): boolean => !asked.has(word);
    const word = topicWords.find(isNew) ??
      (goesOn ? bestWord(records, asked, shapeOf(queries)) ?? siteWords.find(isNew) : undefined);
    if (word) return { purpose: "word", values: { [box]: word } };
    if (hasResults) return undefined;
  }
}

/** A form that wants a word may still hide records behind a menu's other choices. */
function byMenusWithWord(history: FormHistory): Planned | undefined {
  const { form, queries } = history;
  if (
    !form.menus.length ||
    queries.some(({ purpose, values, results }) => purpose === "test" && results && !values[form.boxes[0]])
  ) {
    return undefined;
  }
  const words = queries.filter(({ purpose, results }) => purpose === "word" && results);
  return words.length ? byMenus(history, words.reduce((a, b) => b.results > a.results ? b : a).values) : undefined;
}

/** Replays the search through the menus, up to its first query that was not sent. */
function byMenus(history: FormHistory, typed: FormValues): Planned | undefined {
  const { form: { menus, fields, submission }, queries } = history;
  const keyOf = (values: FormValues): string => JSON.stringify(Object.entries(values).sort());
  const sent = new Map(queries.map((query) => [keyOf(query.values), query]));
  const defaults = Object.fromEntries(menus.flatMap(({ name }) => {
    const values = fields.flatMap((field, i) => field.name === name && submission.values[i] || []);
    return values.length === 1 ? [[name, values[0]]] : [];
  }));
  const search = searchMenus(menus, defaults);
  const combinations: Query[] = [];
  for (let step = search.next(); !step.done;) {
    const { values: chosen, isTest }: MenuQuery = step.value;
    const values = { ...typed, ...chosen };
    const query = sent.get(keyOf(values));
    if (!query) {
      return pays(combinations, RECENT_MENU_REQUESTS, history)
        ? { purpose: isTest ? "test" : "menu", values }
        : undefined;
    }
    if (query.purpose === "menu") combinations.push(query);
    step = search.next({
      keys: new Set(query.keys),
      isComplete: query.isComplete && query.keys.length >= query.results,
    });
  }
}

function shapeOf(queries: Query[]): ListShape {
  const withResults = queries.filter(({ results }) => results);
  const most = Math.max(1, ...withResults.map(({ results }) => results));
  // Lists end at the same length only by a rule of the form.
  const cutOff = withResults.filter(({ results, isComplete }) => isComplete && results === most).length > 1 &&
      most >= USUAL_PAGE_SIZE
    ? most
    : Infinity;
  return {
    cutOff,
    pageSize: Math.max(USUAL_PAGE_SIZE, ...withResults.map(({ results, requests }) => results / requests)),
  };
}
