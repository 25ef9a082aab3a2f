// Which pages of the training set are near each other: by their text, their links, their lists and their URLs. A page is
// judged with its neighbours, since the pages of a topic lie together and only some of them spell it out.
import type { PageGroups } from "../links/groups.ts";
import { levelsOf } from "../math/metrics.ts";
import { topIndexes } from "../math/table.ts";

/** A sparse vector over a numbered vocabulary. */
export interface SparseVector {
  indexes: ArrayLike<number>;
  vector: Float32Array;
}

/** A page's nearest pages, and its similarity to each. */
interface Nearest {
  pages: number[];
  similarities: number[];
}

const NEAREST = 10;
/** Pages are compared by this many of their strongest terms. */
const TERMS_COMPARED = 40;
/** A term or link in more pages than this tells no neighbour from another, and would cost most of the time. */
const MAX_POSTINGS = 150;
/** Added to the sum of a page's similarities, so that distant neighbours count for little. */
const SMOOTHING = 0.2;
/** The share of a score that `spread` passes on in each step. */
const DAMPING = 0.85;
const SPREAD_STEPS = 8;

/** The names of the values that `Neighbourhood.featuresOf` gives. */
export const NEIGHBOUR_FEATURES = [
  ...["pages of like text", "likeness of those", "pages with its links", "likeness of their links"],
  ...["pages in its list", "size of its list", "pages in its folder", "pages with its prefix", "size of its prefix"],
  ...["pages of like text, from the top", "best scores", "average of scores", "best neighbourhoods"],
];

function nearestPages(vectors: SparseVector[]): Nearest[] {
  const postings: number[][] = [];
  const strongest = vectors.map(({ indexes, vector }, page) =>
    topIndexes(vector, TERMS_COMPARED).map((i) => {
      (postings[indexes[i]] ??= []).push(page, vector[i]);
      return i;
    })
  );
  const sums = new Float32Array(vectors.length);
  const met = new Int32Array(vectors.length);
  return vectors.map(({ indexes, vector }, page) => {
    let count = 0;
    for (const i of strongest[page]) {
      const posting = postings[indexes[i]];
      if (posting.length > 2 * MAX_POSTINGS) continue;
      for (let at = 0; at < posting.length; at += 2) {
        const other = posting[at];
        if (other === page) continue;
        if (!sums[other]) met[count++] = other;
        sums[other] += vector[i] * posting[at + 1];
      }
    }
    return takeNearest(met.subarray(0, count), sums);
  });
}

/** The candidates with the greatest sums, nearest first. Sets every candidate's sum back to 0. */
function takeNearest(candidates: Int32Array, sums: Float32Array): Nearest {
  const pages: number[] = [];
  const similarities: number[] = [];
  for (let i = 0; i < candidates.length; i++) {
    const page = candidates[i];
    const similarity = sums[page];
    sums[page] = 0;
    if (pages.length === NEAREST && similarity <= similarities[NEAREST - 1]) continue;
    let place = Math.min(pages.length, NEAREST - 1);
    for (; place && similarities[place - 1] < similarity; place--) {
      pages[place] = pages[place - 1];
      similarities[place] = similarities[place - 1];
    }
    pages[place] = page;
    similarities[place] = similarity;
  }
  return { pages, similarities };
}

/** Numbers the pages' keys from 0. Returns each page's numbers, and how often each number occurs. */
function numberKeys(keysByPage: number[][]): { indexed: number[][]; counts: number[] } {
  const indexOf = new Map<number, number>();
  const counts: number[] = [];
  const indexed = keysByPage.map((keys) =>
    keys.map((key) => {
      if (!indexOf.has(key)) indexOf.set(key, counts.push(0) - 1);
      counts[indexOf.get(key)!]++;
      return indexOf.get(key)!;
    })
  );
  return { indexed, counts };
}

/** Weighs links by their rarity. Each page also holds its own key, so that a link between two pages counts too. */
function linkVectors(links: number[][]): SparseVector[] {
  const { indexed, counts } = numberKeys(links);
  return indexed.map((indexes) => {
    const vector = Float32Array.from(indexes, (index) => Math.log((links.length + 10) / counts[index]));
    const length = Math.hypot(...vector);
    return { indexes, vector: vector.map((weight) => weight / length) };
  });
}

/** Sets of pages, such as folders. A page may be in several. */
class Groups {
  readonly #memberships: number[][];
  readonly #sizes: number[];

  constructor(keys: number[][]) {
    const { indexed, counts } = numberKeys(keys.map((own) => [...new Set(own)].filter(Boolean)));
    this.#memberships = indexed;
    this.#sizes = counts;
  }

  /** For each page, the mean value of the other pages in its groups, and from 0 to 1 how far that can be trusted. */
  means(values: ArrayLike<number>): [mean: number, trust: number][] {
    const sums = new Float64Array(this.#sizes.length);
    this.#memberships.forEach((groups, page) => groups.forEach((group) => sums[group] += values[page]));
    return this.#memberships.map((groups, page) => {
      let sum = 0;
      let weights = 0;
      for (const group of groups) {
        const others = this.#sizes[group] - 1;
        // A group that holds most pages says little about any of them.
        const weight = others / (others + 1) * (1 - others / (values.length + 10)) ** 2;
        if (others) sum += weight * (sums[group] - values[page]) / others;
        weights += weight;
      }
      return [sum / (weights + SMOOTHING), weights / (weights + SMOOTHING)];
    });
  }
}

function meanOver({ pages, similarities }: Nearest, values: ArrayLike<number>): [mean: number, trust: number] {
  let sum = 0;
  let weights = 0;
  for (let i = 0; i < pages.length; i++) {
    sum += similarities[i] * values[pages[i]];
    weights += similarities[i];
  }
  return [sum / (weights + SMOOTHING), weights / (weights + SMOOTHING)];
}

/** The neighbours of every page of a corpus. They are the same for all topics. */
export class Neighbourhood {
  readonly #byText: Nearest[];
  readonly #byLinks: Nearest[];
  readonly #lists: Groups;
  readonly #folders: Groups;
  readonly #prefixes: Groups;

  /** `links` has the keys of each page's own URL and of those that it links to. */
  constructor(texts: SparseVector[], links: number[][], groups: PageGroups[]) {
    this.#byText = nearestPages(texts);
    this.#byLinks = nearestPages(linkVectors(links));
    this.#lists = new Groups(groups.map(({ lists }) => lists));
    this.#folders = new Groups(groups.map(({ folder }) => [folder]));
    this.#prefixes = new Groups(groups.map(({ prefix }) => [prefix]));
  }

  /** Each page's values of `NEIGHBOUR_FEATURES`, given every page's probability of being on the topic. */
  featuresOf(probabilities: number[]): number[][] {
    const means = this.#meansOf(probabilities);
    const { top, mean } = levelsOf(probabilities);
    const bestText = levelsOf(means.map(([[text]]) => text)).top;
    return means.map(([text, links, list, folder, prefix]) => [
      ...[...text, ...links, ...list, folder[0], ...prefix],
      ...[text[0] / (bestText + 0.05), top, Math.sqrt(mean), bestText],
    ]);
  }

  /** Spreads the pages' scores to their neighbours, and on to theirs (label propagation). */
  spread(scores: number[]): number[] {
    let values = scores;
    for (let step = 0; step < SPREAD_STEPS; step++) {
      values = this.#meansOf(values).map((means, page) => {
        let sum = 0;
        let weights = SMOOTHING;
        for (const [mean, trust] of means) {
          sum += mean;
          weights += trust;
        }
        return (1 - DAMPING) * scores[page] + DAMPING * sum / weights;
      });
    }
    return values;
  }

  #meansOf(values: number[]): [mean: number, trust: number][][] {
    const [lists, folders, prefixes] = [this.#lists, this.#folders, this.#prefixes].map((groups) =>
      groups.means(values)
    );
    return this.#byText.map((nearest, page) => [
      meanOver(nearest, values),
      meanOver(this.#byLinks[page], values),
      lists[page],
      folders[page],
      prefixes[page],
    ]);
  }
}
