import type { QueryEncoder } from "../url/query_encoding.ts";
import { normalizeWithRoute } from "../url/routes.ts";
import { readAuthors } from "./authors.ts";
import { Byline } from "./byline.ts";
import { findContentRegion } from "./content_region.ts";
import { readForms } from "./forms.ts";
import { readImage } from "./image.ts";
import { readLinks } from "./links.ts";
import { findMainContent } from "./main_content.ts";
import { selectedText } from "./main_text.ts";
import { readMetadata } from "./metadata.ts";
import type { ParsedPage } from "./page.ts";
import { readPublished } from "./published.ts";
import { readDocument } from "./read_document.ts";
import { baseUrlOf } from "./urls.ts";

/**
 * Parses the HTML of the page at `url`. Throws only a `FetchError`, past the limits on nesting, links or a base URL.
 */
export function parsePage(
  html: string,
  url: string,
  encodeQuery?: QueryEncoder,
  encoding: string = "UTF-8",
): ParsedPage {
  const document = readDocument(html, encodeQuery);
  const self = normalizeWithRoute(url) ?? url;
  const base = baseUrlOf(document, url);
  const region = findContentRegion(document);
  const content = findMainContent(region);
  const metadata = readMetadata(document, self, base);
  const byline = new Byline(region, content);
  const published = readPublished(byline, [self, metadata.canonical ?? "", ...document.meta.get("og:url") ?? []]);
  return {
    ...metadata,
    published,
    authors: readAuthors(byline, published !== undefined),
    image: readImage(region, base),
    links: readLinks(document, region.selection, region.hints, self, base),
    forms: readForms(document, self, base, encoding),
    text: selectedText(document, content),
  };
}
