// What an agent makes of a fetched page, in the form in which it travels and is stored.
import { z } from "zod";
import { fingerprintSchema } from "./text/fingerprint.ts";
import { foundFormSchema } from "./forms/found_form.ts";
import { fieldSchema, type Link } from "./html/page.ts";
import { type Compression, packText, unpackText } from "./util/packing.ts";

export const bytesSchema: z.ZodType<Uint8Array> = z.custom<Uint8Array>((value) => value instanceof Uint8Array);

export const verdictSchema = z.object({
  scores: z.array(z.number().min(0).max(1)),
  topics: z.array(z.int().nonnegative()),
});

/** Every fetched page has one. Only a page that is kept, or may yet be, has `content`. */
export const pageSummarySchema = verdictSchema.extend({
  /** Where the redirects ended. */
  url: z.string(),
  status: z.int(),
  title: z.string(),
  noindex: z.boolean(),
  canonical: z.string().optional(),
  etag: z.string().optional(),
  lastModified: z.string().optional(),
  bodyHash: z.string(),
  fingerprint: fingerprintSchema,
  digest: bytesSchema,
  /** See `packLinks`. */
  links: bytesSchema,
  feeds: z.array(z.string()),
  /** The searchable forms. */
  forms: z.array(foundFormSchema),
  /** The packed `Details` and the packed body. */
  content: z.object({ details: bytesSchema, body: bytesSchema }).optional(),
});

export type PageSummary = z.infer<typeof pageSummarySchema>;

const detailsSchema = z.object({
  description: z.string(),
  lang: z.string(),
  text: z.string(),
  forms: z.array(z.object({ kind: z.string(), action: z.string(), method: z.string(), fields: z.array(fieldSchema) })),
  headers: z.array(z.tuple([z.string(), z.string()])),
});

export type Details = z.infer<typeof detailsSchema>;

/** One line of JSON, and then the text, which is too long to be worth escaping. */
export function packDetails({ text, ...rest }: Details, compression?: Compression): Uint8Array {
  return packText(`${JSON.stringify(rest)}\n${text}`, compression);
}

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
