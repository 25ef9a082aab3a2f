// What an agent extracts from a fetched page, in the form in which it is sent and stored.
import { z } from "zod";
import { fingerprintSchema } from "./text/fingerprint.ts";
import { foundFormSchema } from "./forms/found_form.ts";
import { fieldSchema, type Link } from "./html/page.ts";
import { resultPageSchema } from "./results/result_page.ts";
import { signalsSchema } from "./rights/signals.ts";
import { substituteSchema } from "./substitutes/substitute.ts";
import { type Compression, packText, unpackText } from "./util/packing.ts";

/** Validates a `Uint8Array`. */
export const bytesSchema: z.ZodType<Uint8Array> = z.custom<Uint8Array>((value) => value instanceof Uint8Array);

/** Validates a page's score for each topic, and the indexes of the topics that it is relevant to. */
export const verdictSchema = z.object({
  scores: z.array(z.number().min(0).max(1)),
  topics: z.array(z.int().nonnegative()),
});

/** Validates a `PageSummary`. */
export const pageSummarySchema = verdictSchema.extend({
  /** The URL after redirects. */
  url: z.string(),
  status: z.int(),
  title: z.string(),
  /** An ISO 639-1 code. Only a crawl with a topic detects it. */
  language: z.string().max(8).optional(),
  noindex: z.boolean(),
  /** Only its scripts would fill the page, and the crawl does not render. */
  shell: z.boolean(),
  rendered: z.boolean(),
  canonical: z.string().optional(),
  etag: z.string().optional(),
  lastModified: z.string().optional(),
  signals: signalsSchema.optional(),
  bodyHash: z.string(),
  fingerprint: fingerprintSchema,
  /** These two are the page's `Recognition`. */
  substitute: substituteSchema.optional(),
  noticeHash: z.int().optional(),
  /** The encoded `PageFeatures`: the page's terms, which the learner trains on. */
  digest: bytesSchema,
  /** See `packLinks`. */
  links: bytesSchema,
  feeds: z.array(z.string()),
  /** The searchable forms. */
  forms: z.array(foundFormSchema),
  /** Only for the answer to a query. */
  results: resultPageSchema.optional(),
  /** The packed `Details` and the packed body. */
  content: z.object({ details: bytesSchema, body: bytesSchema }).optional(),
});

/** What is sent of every fetched page: `stub` on the wire. Only a kept or borderline page has `content`. */
export type PageSummary = z.infer<typeof pageSummarySchema>;

const detailsSchema = z.object({
  type: z.string().max(100).default("text/html"),
  description: z.string(),
  lang: z.string(),
  published: z.string().optional(),
  authors: z.array(z.string()).default([]),
  image: z.string().optional(),
  text: z.string(),
  forms: z.array(z.object({ kind: z.string(), action: z.string(), method: z.string(), fields: z.array(fieldSchema) })),
  headers: z.array(z.tuple([z.string(), z.string()])),
});

/** A page's text, metadata, forms and response headers. */
export type Details = z.infer<typeof detailsSchema>;

/** Compresses details as one line of JSON and then the raw text, which saves escaping it. */
export function packDetails({ text, ...rest }: Details, compression?: Compression): Uint8Array {
  return packText(`${JSON.stringify(rest)}\n${text}`, compression);
}

/** Undoes `packDetails`. Throws if the data is malformed or unpacks to more than `maxBytes`. */
export function unpackDetails(packed: Uint8Array, maxBytes?: number): Details {
  const whole = unpackText(packed, maxBytes);
  const lineEnd = whole.indexOf("\n");
  return detailsSchema.parse({ ...JSON.parse(whole.slice(0, lineEnd)), text: whole.slice(lineEnd + 1) });
}

const IN_CONTENT = 1;
const NOFOLLOW = 2;
/** Above those two bits, a link's flags hold its place in two bits, and then the number of its list plus one. */
const PLACES = [undefined, "text", "item", "navigation"] as const;
const PLACE_SHIFT = 2;
const LIST_SHIFT = 4;

const strings = z.array(z.string());
// Columns compress better than rows, and are quicker to check.
const columnsSchema = z.tuple([strings, strings, strings, z.array(z.int().nonnegative()), strings.optional()])
  .refine(([urls, ...others]) => others.slice(0, 3).every((column) => column!.length === urls.length));

/** Compresses links as JSON: columns of URLs, anchors, contexts and flags, and then the labels of each list. */
export function packLinks(links: Link[], compression?: Compression): Uint8Array {
  const labels: string[] = [];
  for (const link of links) if (link.list !== undefined) labels[link.list] = link.labels ?? "";
  const flagsOf = ({ inContent, nofollow, place, list = -1 }: Link): number =>
    (inContent ? IN_CONTENT : 0) | (nofollow ? NOFOLLOW : 0) | PLACES.indexOf(place) << PLACE_SHIFT |
    list + 1 << LIST_SHIFT;
  return packText(
    JSON.stringify([
      links.map((link) => link.url),
      links.map((link) => link.anchor),
      links.map((link) => link.context),
      links.map(flagsOf),
      Array.from(labels, (label) => label ?? ""),
    ]),
    compression,
  );
}

/** Undoes `packLinks`. Throws if the data is malformed or unpacks to more than `maxBytes`. */
export function unpackLinks(packed: Uint8Array, maxBytes?: number): Link[] {
  const [urls, anchors, contexts, flags, labels = []] = columnsSchema.parse(JSON.parse(unpackText(packed, maxBytes)));
  return urls.map((url, index) => {
    const list = (flags[index] >>> LIST_SHIFT) - 1;
    return {
      url,
      anchor: anchors[index],
      context: contexts[index],
      inContent: (flags[index] & IN_CONTENT) > 0,
      nofollow: (flags[index] & NOFOLLOW) > 0,
      place: PLACES[flags[index] >>> PLACE_SHIFT & 3],
      list: list < 0 ? undefined : list,
      labels: list < 0 ? undefined : labels[list],
    };
  });
}

/** The links of a stored page that the crawl may follow. `followed` has one byte for each link. */
export function followedLinks({ links, followed }: { links: Uint8Array; followed: Uint8Array }): Link[] {
  return unpackLinks(links).filter((_, index) => followed[index]);
}
