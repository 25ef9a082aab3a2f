// Search by meaning. A page has the vectors of a few passages. Their signs pick candidates, and the vectors rank those.
import { hash } from "node:crypto";
import type { LoggedText } from "../store/search_index.ts";
import type { TextLog } from "../store/text_log.ts";
import type { PageVectors, VectorTable } from "../store/vectors.ts";
import { bestOf } from "./scores.ts";

/** Gives a vector of unit length for each text. */
export type Encode = (texts: string[]) => Promise<Float32Array[]>;

const PASSAGES = 4;
/** In bytes of UTF-8, which are about as many tokens in any script. */
const PASSAGE_BYTES = 550;
const BATCH_PAGES = 32;
/** A dimension is stored as this many times its value, within one byte. */
const SCALE = 400;
const CANDIDATES = 1000;

/**
 * Encodes the kept texts that have been written since. After each batch, yields how many are left. A focused crawl may
 * store twenty texts for each that it keeps, and encoding one takes longer than fetching it.
 */
export async function* encodePages(vectors: VectorTable, log: TextLog, encode: Encode): AsyncGenerator<number> {
  const upTo = log.last;
  let left = log.countKept(vectors.last, upTo);
  for (let batch; (batch = log.keptBetween(vectors.last, upTo).take(BATCH_PAGES).toArray()).length;) {
    const pages: PageVectors[] = [];
    const [pageIds, bits]: number[][] = [[], []];
    for (const page of batch) {
      const { pageId, serial } = page;
      const passages = passagesOf(page);
      const digest = hash("sha1", passages.join("\0"), "base64");
      const encoded = digest === vectors.hashOf(pageId) ? [] : await encode(passages);
      const values = encoded.flatMap((vector) => [...vector]).map((value) =>
        Math.max(-127, Math.min(127, Math.round(SCALE * value)))
      );
      pages.push({ pageId, serial, hash: digest, data: values.length ? new Int8Array(values) : undefined });
      pageIds.push(...encoded.map(() => pageId));
      bits.push(...encoded.flatMap((vector) => [...signsOf(vector)]));
    }
    vectors.add(pages, { pageIds: new Int32Array(pageIds), bits: new Int32Array(bits) });
    yield left -= batch.length;
  }
}

/** The start with the title, and then passages that are spread evenly over the rest. */
function passagesOf({ title, text }: LoggedText): string[] {
  const whole = text.startsWith(title) ? text : `${title}\n${text}`;
  const opening = whole.slice(0, PASSAGE_BYTES);
  const length = Math.ceil(PASSAGE_BYTES * opening.length / new TextEncoder().encode(opening).length) || 1;
  const count = Math.max(1, Math.min(PASSAGES, Math.ceil(whole.length / length - 0.2)));
  return Array.from({ length: count }, (_, n) => {
    const start = Math.floor(n * whole.length / count);
    const passage = whole.slice(start, start + length).toWellFormed();
    return n ? passage.replace(/^\S{0,20}\s/, "") : passage;
  });
}

function signsOf(vector: Float32Array): Int32Array {
  const signs = new Int32Array(Math.ceil(vector.length / 32));
  vector.forEach((value, i) => signs[i >> 5] |= Number(value > 0) << (i & 31));
  return signs;
}

/** The pages, of those that `keep` leaves, whose vectors most likely point the query's way. */
export function candidatesFor(
  vectors: VectorTable,
  query: Float32Array,
  idCount: number,
  keep: (ids: Int32Array) => Int32Array,
): number[] {
  const signs = signsOf(query);
  const likeness = new Float32Array(idCount);
  for (const { pageIds, bits } of vectors.signs()) {
    for (let row = 0, at = 0; row < pageIds.length; row++) {
      let agreeing = 32 * signs.length;
      for (let i = 0; i < signs.length; i++) agreeing -= ones(bits[at++] ^ signs[i]);
      if (agreeing > likeness[pageIds[row]]) likeness[pageIds[row]] = agreeing;
    }
  }
  const ids = new Int32Array(idCount);
  let count = 0;
  for (let id = 0; id < idCount; id++) if (likeness[id]) ids[count++] = id;
  return bestOf(keep(ids.subarray(0, count)), likeness, CANDIDATES);
}

function ones(bits: number): number {
  bits -= bits >>> 1 & 0x55555555;
  bits = (bits & 0x33333333) + (bits >>> 2 & 0x33333333);
  return Math.imul(bits + (bits >>> 4) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The cosine of the query with the page's nearest passage, if the page has been encoded. */
export function cosineOf(vectors: VectorTable, query: Float32Array, pageId: number): number | undefined {
  const data = vectors.of(pageId);
  if (!data) return undefined;
  let best = -Infinity;
  for (let start = 0; start < data.length; start += query.length) {
    let sum = 0;
    for (let i = 0; i < query.length; i++) sum += query[i] * data[start + i];
    best = Math.max(best, sum / SCALE);
  }
  return best;
}
