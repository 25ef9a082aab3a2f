// Compares the values that a user's selectors read from two versions of a page.
import type { FieldChange } from "../../core/export/records.ts";
import { fieldNamesOf, type Row, type Selectors } from "../../core/fields/selectors.ts";
import type { Change } from "../../core/store/changes.ts";
import { oneLine } from "../../core/text/one_line.ts";
import { joinHunks, linesOfValues } from "./describe.ts";
import type { ValueChange } from "./offers.ts";
import { describeValue, summaryOf } from "./summary.ts";

/** How the values of some fields differ. */
interface FieldDifference {
  /** In a list, the values of the rows that differ, one a line. */
  fields: Record<string, FieldChange>;
  /** Values that have changed in a row that stayed. */
  values: ValueChange[];
  /** The rows that came and went, as text. */
  added: string[];
  removed: string[];
  /** The fields that matched before, and now match nowhere. */
  lost: string[];
}

const KEY_LENGTH = 40;

/**
 * Adds the changes of a page's fields to that of its text. If any are tracked, those alone decide whether it is
 * significant. Otherwise a field can only make it so by ceasing to match.
 */
export function withFields(
  change: Change | undefined,
  [before, after]: Row[][],
  selectors: Selectors,
  track: string[],
): Change | undefined {
  const names = track.length ? track : fieldNamesOf(selectors);
  const { fields, values, added, removed, lost } = compareRows(before, after, names, selectors.item !== undefined);
  const rows = (label: string, texts: string[]): string[] => texts.map((text) => `${label}: ${text}`);
  const parts = [
    ...lost.filter(() => selectors.item).map((name) => `${name} no longer matches`),
    ...values.map(describeValue),
    ...rows("New", added),
    ...rows("Gone", removed),
  ];
  if (parts.length === 0) return change && { ...change, significant: change.significant && track.length === 0 };
  const isAlarm = track.length > 0 || lost.length > 0;
  if (change && !isAlarm) return { ...change, fields };
  const lines = linesOfValues([
    ...values,
    ...added.map((text) => ({ label: "row", before: null, after: text })),
    ...removed.map((text) => ({ label: "row", before: text, after: null })),
  ]);
  return {
    kinds: [...new Set(["content" as const, ...change?.kinds ?? []])],
    significant: isAlarm,
    diff: joinHunks([lines, change?.diff ? change.diff.split("\n") : []]),
    summary: summaryOf(!track.length && change?.significant ? [...parts, change.summary!] : parts),
    fields,
  };
}

/** The change for a page that joins the collection. It is significant if a tracked field has a value there. */
export function newPageChange(rows: Row[], track: string[]): Change {
  const { fields, added } = compareRows([], rows, track, true);
  return {
    kinds: ["new"],
    significant: Object.keys(fields).length > 0,
    diff: joinHunks([linesOfValues(added.map((text) => ({ label: track.join(", "), before: null, after: text })))]),
    summary: summaryOf([added.length ? `New page: ${added[0]}` : "New page, with no tracked field", ...added.slice(1)]),
    fields,
  };
}

/** Compares the rows in the fields with these names. The order of rows is no difference. */
function compareRows(before: Row[], after: Row[], names: string[], isList: boolean): FieldDifference {
  const key = isList ? keyFieldOf(before, after) : undefined;
  const identityOf = (row: Row): string =>
    !isList ? "" : JSON.stringify((key ? [key] : names).map((name) => row[name]));
  const waiting = Map.groupBy(before, identityOf);
  const pairs: [Row | undefined, Row | undefined][] = after.map((row) => [waiting.get(identityOf(row))?.shift(), row]);
  for (const row of [...waiting.values()].flat()) pairs.push([row, undefined]);

  const fields = names.flatMap((name) => {
    const differing = pairs.filter(([old, now]) => (old?.[name] ?? null) !== (now?.[name] ?? null));
    const [was, is] = [0, 1].map((side) => differing.flatMap((pair) => pair[side]?.[name] ?? []));
    const joined = (values: string[]): string | null => values.length ? values.join("\n") : null;
    return differing.length ? [[name, { before: joined(was), after: joined(is) }] as const] : [];
  });
  const values = pairs.flatMap(([old, now]) =>
    !old || !now ? [] : names.filter((name) => old[name] !== now[name]).map((name) => (
      { label: key ? `${name} of ${oneLine(now[key]!, KEY_LENGTH)}` : name, before: old[name], after: now[name] }
    ))
  );
  const textOf = (row: Row): string =>
    [...new Set([key ?? Object.keys(row)[0], ...names])].flatMap((name) => row[name] ?? []).join(", ");
  const matches = (rows: Row[], name: string): boolean => rows.some((row) => row[name] !== null);
  return {
    fields: Object.fromEntries(fields),
    values,
    added: pairs.flatMap(([old, now]) => old ? [] : textOf(now!) || []),
    removed: pairs.flatMap(([old, now]) => now ? [] : textOf(old!) || []),
    lost: names.filter((name) => matches(before, name) && !matches(after, name)),
  };
}

/** The field that tells one row from another: its values are words or ids, are all different, and mostly stay. */
function keyFieldOf(before: Row[], after: Row[]): string | undefined {
  let [key, most] = [undefined as string | undefined, Math.min(before.length, after.length) / 2 - 0.5];
  for (const name of Object.keys(before[0] ?? after[0] ?? {})) {
    const [old, now] = [before, after].map((rows) =>
      new Set(rows.flatMap((row) => row[name]?.match(/\p{L}|^\d{4,}$/u) ? row[name] : []))
    );
    const shared = old.intersection(now).size;
    if (old.size === before.length && now.size === after.length && shared > most) [key, most] = [name, shared];
  }
  return key;
}
