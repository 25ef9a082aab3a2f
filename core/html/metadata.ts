import { readReservation } from "../rights/tdmrep.ts";
import { AI_USES } from "../rights/uses.ts";
import type { Document, Element } from "./document.ts";
import { excerpt } from "./excerpts.ts";
import type { ParsedPage } from "./page.ts";
import { targetOf } from "./urls.ts";

type Metadata = Omit<ParsedPage, "text" | "links" | "forms" | "published" | "authors" | "image">;

const TITLE_LENGTH = 500;
const DESCRIPTION_LENGTH = 2000;
const LANG_LENGTH = 35;
const FEED_TYPE = /^application\/(rss|atom|rdf)\+xml\b/;
/** WHATWG HTML §4.2.5.3, the shared declarative refresh steps. */
const REFRESH = /^\s*(?=[\d.])(\d*)(?:\.[\d.]*)?(?=[\s;,])\s*(?:[;,]\s*)?(?:url\s*=\s*)?(?:"([^"]*)|'([^']*)|(.*))/is;

/** What a page says about itself. `url` is its normalised URL. */
export function readMetadata(document: Document, url: string, base: string): Metadata {
  const page: Metadata = { title: "", description: "", lang: "", feeds: [], noindex: false, nofollow: false };
  const named = (name: string): string | undefined => document.meta.get(name)?.[0];
  const feeds = new Set<string>();
  let heading: Element | undefined;
  for (const element of document.notable) {
    if (element.name === "h1") heading ??= element;
    else if (element.name === "meta") {
      const name = element.keyword("name") || element.keyword("property");
      if (name === "robots" || name === "godwit") readDirectives(element.attribute("content") ?? "", page);
      else if (element.keyword("http-equiv") === "refresh") readRefresh(element.url("content") ?? "", url, base, page);
    } else if (element.name === "link") {
      const isFeed = element.hasWord("rel", "alternate") && FEED_TYPE.test(element.keyword("type"));
      const href = isFeed || element.hasWord("rel", "canonical") ? element.url("href") : undefined;
      const target = href && targetOf(href, base);
      if (target && isFeed) feeds.add(target);
      else if (target) page.canonical ??= target;
    }
  }
  const headingText = heading && document.text.slice(heading.start, heading.end);
  page.title = excerpt(document.title.trim() || named("og:title") || headingText, TITLE_LENGTH);
  page.description = excerpt(named("description") || named("og:description"), DESCRIPTION_LENGTH);
  page.lang = excerpt(document.lang || named("content-language")?.split(",", 1)[0], LANG_LENGTH);
  page.feeds = [...feeds];
  const tdmMeta = readReservation(named("tdm-reservation"));
  if (tdmMeta !== undefined) page.signals = { ...page.signals, tdmMeta };
  return page;
}

function readDirectives(content: string, page: Metadata): void {
  // The "none" of `max-image-preview: none` is a value, not a directive.
  const directives = content.toLowerCase().replace(/:\s*/g, ":").split(/[\s,;]+/);
  page.noindex ||= directives.includes("noindex") || directives.includes("none");
  page.nofollow ||= directives.includes("nofollow") || directives.includes("none");
  if (directives.includes("noai")) page.signals = { robotsMeta: AI_USES };
}

function readRefresh(content: string, url: string, base: string, page: Metadata): void {
  const [, seconds, ...spellings] = REFRESH.exec(content) ?? [];
  const href = spellings.find(Boolean);
  const target = href && targetOf(href, base);
  if (target && target !== url) page.refresh ??= { url: target, seconds: Math.min(Number(seconds), 2 ** 31) };
}
