// Decides what to ask a form next. It keeps no state of its own, so a restarted crawl goes on from its stored queries.
import type { FormValues } from "../../core/forms/query_url.ts";
import type { Menu } from "../../core/forms/inputs.ts";
import type { SendableForm } from "../../core/forms/sendable.ts";
import type { Query } from "../../core/store/queries.ts";
import type { KnownRecord } from "./known_records.ts";
import { type MenuQuery, nthChoices, searchMenus } from "./menus.ts";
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

/**
 * Tries one way of asking after another, until one has results: each box alone, and then with a choice in the menus
 * that have none, since the site may insist on that.
 */
function byWords(history: FormHistory): Planned | undefined {
  const { form } = history;
  const defaults = defaultsOf(form);
  const unchosen = form.menus.filter(({ name }) => !defaults[name]);
  for (const box of form.boxes.slice(0, MAX_BOXES)) {
    const inBox = history.queries.filter(({ purpose, values }) => purpose === "word" && box in values);
    for (const menus of unchosen.length ? [[], unchosen] : [[]]) {
      const queries = inBox.filter(({ values }) => Object.keys(values).length === 1 + menus.length);
      const hasResults = queries.some(({ results }) => results);
      const wantsChoice = menus.length < unchosen.length && !hasResults && queries.some(({ error }) => error);
      const values = wantsChoice ? undefined : nextWord(history, queries, box, menus);
      if (values) return { purpose: "word", values };
      if (hasResults) return undefined;
    }
  }
}

/** The values that follow `queries`, which were all asked in this way. The choices of `menus` take turns. */
function nextWord(history: FormHistory, queries: Query[], box: string, menus: Menu[]): FormValues | undefined {
  const { records, topicWords, siteWords } = history;
  const chosen = nthChoices(menus, queries.length);
  const alike = queries.filter(({ values }) => menus.every(({ name }) => values[name] === chosen[name]));
  const asked = new Set(alike.map(({ values }) => values[box]));
  const hasResults = queries.some(({ results }) => results);
  // Before any result, other words are likelier to find one than other choices are.
  const avoided = hasResults ? asked : new Set(queries.map(({ values }) => values[box]));
  const isNew = (word: string): boolean => !avoided.has(word);
  const goesOn = hasResults
    ? pays(queries, RECENT_REQUESTS, history)
    : queries.length < topicWords.length + STARTING_WORDS;
  const word = (goesOn || !menus.length ? topicWords.find(isNew) : undefined) ??
    (goesOn ? bestWord(records, avoided, shapeOf(queries)) ?? siteWords.find(isNew) : undefined);
  return word ? { [box]: word, ...chosen } : undefined;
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
  const { form, queries } = history;
  const keyOf = (values: FormValues): string => JSON.stringify(Object.entries(values).sort());
  const sent = new Map(queries.map((query) => [keyOf(query.values), query]));
  const search = searchMenus(form.menus, defaultsOf(form));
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

function defaultsOf({ menus, fields, submission }: SendableForm): FormValues {
  return Object.fromEntries(menus.flatMap(({ name }) => {
    const values = fields.flatMap((field, i) => field.name === name && submission.values[i] || []);
    return values.length === 1 ? [[name, values[0]]] : [];
  }));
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
