// Which combinations of a form's menus to ask for (Madhavan and others, "Google's Deep-Web Crawl", 2008).
import type { Menu } from "../../core/forms/inputs.ts";
import type { FormValues } from "../../core/forms/query_url.ts";

/** The results of one query, as far as they were read. */
export interface ResultSet {
  keys: ReadonlySet<number>;
  /** Whether the list was read to its end. */
  isComplete: boolean;
}

/** A query through menus. A test is read on even where it brings nothing new, since its whole set is compared. */
export interface MenuQuery {
  values: FormValues;
  isTest: boolean;
}

type Search<Result> = Generator<MenuQuery, Result, ResultSet>;

/** How many other choices of a menu are tried before it counts as rearranging. */
const TRIALS = 2;
/** How many combinations are tried in search of one with results. */
const STARTS = 4;

/**
 * Yields queries, and is sent the results of each. It first varies one menu at a time, and then goes through the
 * combinations of those that changed the set. It may ask for the same values twice. `defaults` has each menu's value.
 */
export function* searchMenus(menus: Menu[], defaults: FormValues): Search<void> {
  let base = yield* firstWithResults(menus, defaults);
  if (!base) return;
  const start = base;
  let informative: Menu[] = [];
  for (const menu of menus) {
    const other: FormValues | undefined = yield* vary(menu, base);
    if (other) informative.push(menu);
    base = other ?? base;
  }
  // A sort also changes a long list that is cut off. The narrowed list is more likely whole, so it is tested again.
  for (const menu of informative.slice(0, -1)) {
    const original = { ...base, ...menu.name in start && { [menu.name]: start[menu.name] } };
    const isSettled = base[menu.name] === original[menu.name];
    if (!isSettled && !differ(yield { values: base, isTest: true }, yield { values: original, isTest: true })) {
      informative = informative.filter((each) => each !== menu);
    }
  }
  for (const values of combinations(informative)) yield { values: { ...start, ...values }, isTest: false };
}

/** Each menu's `n`th choice that is not empty, counting round. */
export function nthChoices(menus: Menu[], n: number): FormValues {
  return Object.fromEntries(menus.map((menu) => [menu.name, valuesOf(menu)[n % valuesOf(menu).length] ?? ""]));
}

/** The defaults, unless they find nothing, as where each menu begins with "Please choose". */
function* firstWithResults(menus: Menu[], defaults: FormValues): Search<FormValues | undefined> {
  for (const values of [defaults, ...Array.from({ length: menus.length && STARTS }, (_, n) => nthChoices(menus, n))]) {
    if ((yield { values, isTest: true }).keys.size) return values;
  }
}

/** If the menu changes the set, returns the values to go on from: those with the shorter list that is not empty. */
function* vary(menu: Menu, base: FormValues): Search<FormValues | undefined> {
  const before = yield { values: base, isTest: true };
  const others = valuesOf(menu).filter((value) => value !== base[menu.name]);
  for (const value of new Set([others.at(-1), others[0]].slice(0, TRIALS))) {
    if (value === undefined) return undefined;
    const values = { ...base, [menu.name]: value };
    const after = yield { values, isTest: true };
    if (differ(before, after)) return after.keys.size && (after.keys.size <= before.keys.size) ? values : base;
  }
}

/** A list that was not read to its end may lack what the other has, and still be the same. */
function differ(a: ResultSet, b: ResultSet): boolean {
  if (!a.isComplete && !b.isComplete) return !a.keys.isSubsetOf(b.keys) && !b.keys.isSubsetOf(a.keys);
  return (b.isComplete && !a.keys.isSubsetOf(b.keys)) || (a.isComplete && !b.keys.isSubsetOf(a.keys));
}

function valuesOf({ choices }: Menu): string[] {
  return choices.map(({ value }) => value).filter(Boolean);
}

/** Every combination, in an order that changes all menus at each step, so that the first few are a fair sample. */
function* combinations(menus: Menu[]): Generator<FormValues> {
  const choices = menus.map(valuesOf);
  const total = menus.length && choices.reduce((product, { length }) => product * length, 1);
  for (let n = 0; n < total; n++) {
    let rest = n;
    let shift = 0;
    yield Object.fromEntries(menus.map(({ name }, i) => {
      const { length } = choices[i];
      shift += rest % length;
      rest = Math.floor(rest / length);
      return [name, choices[i][shift % length]];
    }));
  }
}
