import { type HeaderLines, headerValue } from "../http/fetcher.ts";
import { robotsTag } from "../http/robots_tag.ts";
import { decodeHtml } from "./charset.ts";
import type { ParsedPage } from "./page.ts";
import { parsePage } from "./parse.ts";

/** Reads a response. The robots directives of its headers count too, and a page's nofollow holds for each link. */
export function parseResponse(url: string, headers: HeaderLines, body: Uint8Array): ParsedPage {
  const page = parsePage(decodeHtml(body, headerValue(headers, "content-type")), url);
  const tag = robotsTag(headers);
  const noindex = page.noindex || tag.noindex;
  const nofollow = page.nofollow || tag.nofollow;
  return {
    ...page,
    noindex,
    nofollow,
    links: nofollow ? page.links.map((link) => ({ ...link, nofollow })) : page.links,
  };
}
