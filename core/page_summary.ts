// What an agent extracts from a fetched page, in the form in which it is sent and stored.
import { z } from "zod";
import { fingerprintSchema } from "./text/fingerprint.ts";
import { foundFormSchema } from "./forms/found_form.ts";
import { fieldSchema, type Link } from "./html/page.ts";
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
  noindex: z.boolean(),
  canonical: z.string().optional(),
  etag: z.string().optional(),
  lastModified: z.string().optional(),
  bodyHash: z.string(),
  fingerprint: fingerprintSchema,
  /** The encoded `PageFeatures`: the page's terms, which the learner trains on. */
  digest: bytesSchema,
  /** See `packLinks`. */
  links: bytesSchema,
  feeds: z.array(z.string()),
  /** The searchable forms. */
  forms: z.array(foundFormSchema),
  /** The packed `Details` and the packed body. */
  content: z.object({ details: bytesSchema, body: bytesSchema }).optional(),
});

/** What is sent of every fetched page: `stub` on the wire. Only a kept or borderline page has `content`. */
export type PageSummary = z.infer<typeof pageSummarySchema>;

const detailsSchema = z.object({
  description: z.string(),
  lang: z.string(),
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

// Columns compress better than rows, and are quicker to check.
const columnsSchema = z.tuple([z.array(z.string()), z.array(z.string()), z.array(z.string()), z.array(z.number())])
  .refine((columns) => columns.every((column) => column.length === columns[0].length));

/** Compresses links as JSON columns: URLs, anchors, contexts and flags. */
export function packLinks(links: Link[], compression?: Compression): Uint8Array {
  return packText(
    JSON.stringify([
      links.map((link) => link.url),
      links.map((link) => link.anchor),
      links.map((link) => link.context),
      links.map((link) => (link.inContent ? IN_CONTENT : 0) | (link.nofollow ? NOFOLLOW : 0)),
    ]),
    compression,
  );
}

/** Undoes `packLinks`. Throws if the data is malformed or unpacks to more than `maxBytes`. */
export function unpackLinks(packed: Uint8Array, maxBytes?: number): Link[] {
  const [urls, anchors, contexts, flags] = columnsSchema.parse(JSON.parse(unpackText(packed, maxBytes)));
  return urls.map((url, index) => ({
    url,
    anchor: anchors[index],
    context: contexts[index],
    inContent: (flags[index] & IN_CONTENT) > 0,
    nofollow: (flags[index] & NOFOLLOW) > 0,
  }));
}

/** The links of a stored page that the crawl may follow. `followed` has one byte for each link. */
export function followedLinks({ links, followed }: { links: Uint8Array; followed: Uint8Array }): Link[] {
  return unpackLinks(links).filter((_, index) => followed[index]);
}
