import { normalizeUrl } from "../url/normalize.ts";
import { readForms } from "./forms.ts";
import { hintsOf } from "./hints.ts";
import { readLinks } from "./links.ts";
import { findMainContent } from "./main_content.ts";
import { readMetadata } from "./metadata.ts";
import type { ParsedPage } from "./page.ts";
import { readDocument } from "./read_document.ts";
import { baseUrlOf } from "./urls.ts";

/**
 * Parses the HTML of the page at `url`. Throws only a `FetchError`, past the limits on nesting, links or a base URL.
 */
export function parsePage(html: string, url: string): ParsedPage {
  const document = readDocument(html);
  const self = normalizeUrl(url) ?? url;
  const base = baseUrlOf(document, url);
  const hints = hintsOf(document);
  const content = findMainContent(document, hints);
  return {
    ...readMetadata(document, self, base),
    links: readLinks(document, content, hints, self, base),
    forms: readForms(document, self, base),
    text: content.text,
  };
}
