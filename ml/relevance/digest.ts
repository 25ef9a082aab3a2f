// `PageFeatures` as bytes: a page's `digest`, which is stored and sent.
import { decode, encode } from "@msgpack/msgpack";
import { z } from "zod";
import { bytesSchema } from "../../core/page_summary.ts";
import type { PageFeatures } from "./page_features.ts";

type Bag = Pick<PageFeatures, "length" | "terms" | "counts" | "lead" | "titleLength">;

const HEADER_BYTES = 4;
/** The bag of terms, the language, the links, the number of listed links, the layout, and the lead's text. */
const digestSchema = z.tuple([bytesSchema, z.string(), bytesSchema, z.number(), bytesSchema, z.string()]);

/** Encodes the features in at most 760 bytes, and their `leadText`. */
export function encodeDigest(features: PageFeatures): Uint8Array {
  const { language, links, listedLinks, layout, leadText } = features;
  return encode([encodeBag(features), language, packKeys(links), listedLinks, layout, leadText]).slice();
}

/** Release 0.1 stored the bag alone, whose second byte is small. In MessagePack that byte starts a binary value. */
export function hasMoreThanBag(digest: Uint8Array): boolean {
  return digest[1] > 127;
}

/** Decodes a page's `digest`. An empty one gives a page without terms. */
export function decodeDigest(bytes: Uint8Array): PageFeatures {
  const [bag, language, links, listedLinks, layout, leadText] = hasMoreThanBag(bytes)
    ? digestSchema.parse(decode(bytes))
    : [bytes, "", new Uint8Array(), 0, new Uint8Array(), ""] as const;
  return {
    ...decodeBag(bag),
    language,
    links: unpackKeys(links),
    listedLinks,
    layout: new Uint8Array(layout),
    leadText,
  };
}

function encodeBag({ length, terms, counts, lead, titleLength }: Bag): Uint8Array {
  const bytes = new Uint8Array(HEADER_BYTES + lead.length + 4 * terms.length);
  bytes.set([length, length >>> 8, titleLength, lead.length]);
  bytes.set(lead, HEADER_BYTES);
  // Counts stand together because they compress, which hashes don't.
  bytes.set(counts, HEADER_BYTES + lead.length);
  bytes.set(packKeys(terms), HEADER_BYTES + lead.length + counts.length);
  return bytes;
}

function decodeBag(bytes: Uint8Array): Bag {
  const [low = 0, high = 0, titleLength = 0, leadLength = 0] = bytes;
  const countsAt = HEADER_BYTES + leadLength;
  const count = Math.max(0, bytes.length - countsAt) >>> 2;
  const copy = (start: number, size: number): Uint8Array => new Uint8Array(bytes.subarray(start, start + size));
  return {
    length: low | high << 8,
    terms: unpackKeys(bytes.subarray(countsAt + count, countsAt + 4 * count)),
    counts: copy(countsAt, count),
    lead: copy(HEADER_BYTES, leadLength),
    titleLength,
  };
}

/** Three bytes for each. */
function packKeys(keys: Uint32Array): Uint8Array {
  const bytes = new Uint8Array(3 * keys.length);
  for (let i = 0, at = 0; i < keys.length; i++) for (let byte = 0; byte < 3; byte++) bytes[at++] = keys[i] >>> 8 * byte;
  return bytes;
}

function unpackKeys(bytes: Uint8Array): Uint32Array {
  const keys = new Uint32Array(Math.floor(bytes.length / 3));
  for (let i = 0, at = 0; i < keys.length; i++, at += 3) keys[i] = bytes[at] | bytes[at + 1] << 8 | bytes[at + 2] << 16;
  return keys;
}
