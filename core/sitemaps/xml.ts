import { Parser } from "htmlparser2";
import { LIMITS } from "../limits.ts";
import { FetchError } from "../fetch_error.ts";

/** One entry of a sitemap or a feed. Its URL is not yet normalised. */
export interface ListEntry {
  kind: "page" | "sitemap";
  href: string;
  title: string;
}

/** Root elements, and the element that holds one entry in each: sitemaps.org, RSS 2.0, RSS 1.0 and Atom (RFC 4287). */
const ENTRY_TAGS = new Map([
  ["urlset", "url"],
  ["sitemapindex", "sitemap"],
  ["rss", "item"],
  ["rdf", "item"],
  ["feed", "entry"],
]);
/** The parser's time grows with the square of the depth. No real list comes near this. */
const MAX_DEPTH = 256;
const MAX_ATTRIBUTES = 256;
const MAX_TITLE_LENGTH = 300;

type Attributes = Record<string, string>;

/** What was found so far in the entry that is open. */
interface Fields {
  depth: number;
  /** `image:loc` and `media:title` are not the entry's own, whose prefix is the same as the entry's. */
  prefix: string;
  link?: string;
  permalink?: string;
  title?: string;
}

/** Reports each entry of an XML sitemap or feed. Only XML's own five entities are known, so none can expand. */
export function readXmlEntries(xml: string, url: string, onEntry: (entry: ListEntry) => void): void {
  const open: { attributes: Attributes; base: string }[] = [];
  let entryTag: string | undefined;
  let entry: Fields | undefined;
  let text = "";
  let attributeCount = 0;

  function endEntry(bareUrl?: string): void {
    const href = entry?.link ?? entry?.permalink ?? bareUrl;
    if (href) onEntry({ kind: entryTag === "sitemap" ? "sitemap" : "page", href, title: entry?.title ?? "" });
    entry = undefined;
  }

  new Parser({
    onattribute(): void {
      if (++attributeCount > MAX_ATTRIBUTES) {
        throw new FetchError("bad-sitemap", `more than ${MAX_ATTRIBUTES} attributes`);
      }
    },
    onopentag(name, attributes): void {
      attributeCount = 0;
      if (open.length >= MAX_DEPTH) throw new FetchError("bad-sitemap", `nested more than ${MAX_DEPTH} deep`);
      const [prefix, tag] = splitName(name);
      entryTag ??= ENTRY_TAGS.get(tag);
      if (!entryTag) throw new FetchError("bad-sitemap", tag === "html" ? "an HTML page" : "XML of another kind");
      open.push({ attributes, base: resolve(attributes["xml:base"], open.at(-1)?.base ?? url) });
      if (tag === entryTag && (!entry || (prefix === entry.prefix && open.length === entry.depth + 1))) {
        // One that lacks its end tag ends here.
        endEntry();
        entry = { depth: open.length, prefix };
      }
      // Markup within a title is a part of it.
      if (!entry || open.length <= entry.depth + 1) text = "";
    },
    ontext(chunk): void {
      if (entry) text += chunk;
    },
    onclosetag(name, isImplied): void {
      const depth = open.length;
      const { attributes, base } = open.pop() ?? { attributes: {}, base: url };
      if (!entry || depth > entry.depth + 1) return;
      if (depth > entry.depth) {
        // An element that is never closed may hold half a URL.
        if (!isImplied || attributes.href) readField(entry, name, attributes, text.trim(), base);
        text = "";
        return;
      }
      // Some sitemaps put the URL straight into the entry.
      endEntry(!isImplied && isAbsolute(text.trim()) ? text.trim() : undefined);
    },
  }, { xmlMode: true, lowerCaseTags: true }).end(xml);

  if (!entryTag) throw new FetchError("bad-sitemap", "XML without an element");
}

function readField(entry: Fields, name: string, attributes: Attributes, text: string, base: string): void {
  const [prefix, tag] = splitName(name);
  if (prefix !== entry.prefix && prefix !== "") return;
  if (tag === "title") {
    // Copied, since a substring would keep the whole file alive.
    entry.title ??= structuredClone(text.replace(/\s+/g, " ").slice(0, MAX_TITLE_LENGTH).toWellFormed());
  } else if (tag === "loc" || tag === "link") {
    // RFC 4287 §4.2.7.2: the entry's own page is the link without `rel`, or with `alternate`.
    const { href = text, rel = "alternate", type = "html" } = attributes;
    if (href && rel === "alternate" && type.includes("html")) entry.link ??= resolve(href, base);
  } else if (tag === "guid" && attributes.isPermaLink !== "false" && isAbsolute(text)) {
    entry.permalink ??= text;
  }
}

function splitName(name: string): [prefix: string, tag: string] {
  const afterColon = name.indexOf(":") + 1;
  return [name.slice(0, afterColon), name.slice(afterColon)];
}

function isAbsolute(href: string): boolean {
  return /^https?:\/\//i.test(href);
}

/** An absolute URL is left for `normalizeUrl` to parse, and an overlong one for the caller to drop. */
function resolve(href: string | undefined, base: string): string {
  if (href === undefined) return base;
  if (isAbsolute(href) || href.length + base.length > 2 * LIMITS.urlLength) return href;
  return URL.parse(href, base)?.href ?? href;
}
