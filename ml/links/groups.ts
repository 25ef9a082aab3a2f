// The groups that a URL belongs to, such as its lists and its folder, and how their fetched pages have scored.
import { hostOf } from "../../core/url/normalize.ts";
import { type PackedTable, packTable } from "../math/table.ts";
import { keyOf } from "../text/terms.ts";
import { Field, PARENTS, unpackEvidence } from "./evidence.ts";

/** The columns of a topic's table of groups. */
export const enum GroupColumn {
  /** The shares of its pages that are on the topic and off it, both shrunk towards 0 while the pages are few. */
  Hits,
  Misses,
  /** From 0 to 1. It nears 1 once a few pages are surely on the topic. */
  Found,
}

/** The keys of a page's groups. */
export interface PageGroups {
  /** The lists that link to it, and their labels. */
  lists: number[];
  folder: number;
  /** Its folder and the first word of its file name, or 0. */
  prefix: number;
  /** All of these, its parents and its host. */
  all: number[];
}

/** A page's groups, from the links that led to it. */
export function groupsOf(url: string, stored: Uint8Array | undefined): PageGroups {
  const evidence = unpackEvidence(url, stored);
  const lists = [...evidence.subarray(Field.Lists, Field.Labels)].filter(Boolean);
  const parents = Array.from({ length: PARENTS }, (_, i) => evidence[Field.Parents + 2 * i] & 0xffffff);
  const folder = evidence[Field.Folder];
  const prefix = evidence[Field.Stem];
  const all = [...new Set([...lists, ...parents, folder, prefix, keyOf(hostOf(url))])].filter(Boolean);
  return { lists, folder, prefix, all };
}

/** Packs a row of `GroupColumn`s for each group of the pages. */
export function groupOutcomes(groups: PageGroups[], scores: number[]): PackedTable {
  const totals = new Map<number, { count: number; sum: number; sure: number }>();
  groups.forEach(({ all }, page) => {
    for (const key of all) {
      let total = totals.get(key);
      if (!total) totals.set(key, total = { count: 0, sum: 0, sure: 0 });
      total.count++;
      total.sum += scores[page];
      total.sure += scores[page] ** 3;
    }
  });
  const rows = [...totals.values()].map(({ count, sum, sure }) => [
    sum / (count + 1),
    (count - sum) / (count + 1),
    sure / (sure + 2),
  ]);
  return packTable([...totals.keys()], 3, (row, column) => rows[row][column]);
}
