// A crawl's changes as an Atom feed (RFC 4287).
import { createHash } from "node:crypto";
import { escapeUTF8 } from "entities/escape";
import { firstPageTime, identityOf, newestChanges, type NumberedChange } from "../store/change_feed.ts";
import type { ChangeFilter } from "../store/corpus.ts";
import type { Store } from "../store/store.ts";
import { oneLine, SUMMARY_LENGTH } from "../text/one_line.ts";
import { VERSION } from "../util/version.ts";
import type { ChangeRecord } from "./records.ts";

/** Which changes a feed holds. Unless `significant` is false, it leaves out the minor ones. */
export interface FeedRequest extends ChangeFilter {
  /** Only this many, the newest. */
  limit?: number;
  /** Where the feed is served, as an encoded URL, which may be relative. */
  selfUrl?: string;
}

const PAGE_NAME_LENGTH = 80;
const FEED_NAME_LENGTH = 120;
/** What XML 1.0 forbids even as a reference, and the other controls, which a terminal would interpret. */
const UNSAFE_IN_XML = /[^\P{Cc}\t\n\r]|[\p{Cs}\ufffe\uffff\u202a-\u202e\u2066-\u2069]/gu;
/** What a normalised URL may still hold, but an IRI may not. */
const UNSAFE_IN_IRI = /[ "<>\\^`{|}]|[[\]]|%(?![\da-f]{2})/gi;

/** The feed in pieces, newest entry first. The same changes always give the same text. */
export function* atomFeed(store: Store, request: FeedRequest): Generator<string> {
  const filter = { ...request, significant: request.significant ?? true };
  const changes = newestChanges(store, filter, request.limit);
  const { value: newest } = changes.next();
  try {
    yield head(store, filter, newest?.at ?? new Date(firstPageTime(store)).toISOString());
    if (newest) yield entry(newest);
    for (const change of changes) yield entry(change);
    yield "</feed>\n";
  } finally {
    changes.return(undefined);
  }
}

function head(store: Store, { topic, region, minScore, significant, selfUrl }: FeedRequest, updated: string): string {
  const { id, firstUrl } = identityOf(store);
  const site = firstUrl === undefined ? undefined : new URL(firstUrl);
  const name = topic ?? (store.plan.topics.map(({ name }) => name).join("; ") || site?.host);
  return lines(
    '<?xml version="1.0" encoding="utf-8"?>',
    '<feed xmlns="http://www.w3.org/2005/Atom">',
    `  <id>${uuidOf([id, topic, region, minScore, significant])}</id>`,
    `  <title>${escape(oneLine(name ? `Changes: ${name}` : "Changes", FEED_NAME_LENGTH))}</title>`,
    `  <updated>${updated}</updated>`,
    "  <author><name>Godwit</name></author>",
    `  <generator version="${VERSION}">Godwit</generator>`,
    site && `  <link rel="related" href="${href(`${site.origin}/`)}"/>`,
    selfUrl && `  <link rel="self" type="application/atom+xml" href="${escape(selfUrl)}"/>`,
  );
}

function entry(change: NumberedChange): string {
  const { serial, url, at, kinds, significant } = change;
  return lines(
    "  <entry>",
    // The time, to the millisecond, tells apart two crawls that see the same change.
    `    <id>${uuidOf([serial, url, at])}</id>`,
    `    <title>${escape(titleOf(change))}</title>`,
    `    <updated>${at}</updated>`,
    `    <link rel="alternate" href="${href(url)}"/>`,
    ...[...kinds, ...significant ? [] : ["minor"]].map((term) => `    <category term="${term}"/>`),
    // Readers run the lines of plain text together, so the content is HTML, which is escaped a second time.
    `    <content type="html">${escape(htmlOf(change))}</content>`,
    "  </entry>",
  );
}

function titleOf({ url, title, kinds, summary }: ChangeRecord): string {
  const page = oneLine(title, PAGE_NAME_LENGTH) || oneLine(url, PAGE_NAME_LENGTH);
  if (kinds.includes("new")) return `New page: ${page}`;
  if (kinds.includes("gone")) return `Page gone: ${page}`;
  if (kinds.includes("off-topic")) return `Page off topic: ${page}`;
  return `${page}: ${oneLine(summary, SUMMARY_LENGTH) || `changed (${kinds.join(", ")})`}`;
}

function htmlOf({ url, diff, fields }: ChangeRecord): string {
  const shown = (value: string | null): string => value === null ? "<i>no match</i>" : escape(value);
  const values = Object.entries(fields).map(([name, { before, after }]) =>
    `<li><b>${escape(name)}</b>: <del>${shown(before)}</del> → <ins>${shown(after)}</ins></li>`
  );
  return [
    values.length ? `<ul>${values.join("")}</ul>` : "",
    diff ? `<p>${diff.split("\n").map(diffLine).join("<br>")}</p>` : "",
    `<p><a href="${href(url)}">${escape(url)}</a></p>`,
  ].join("");
}

/** The sign stays, for readers that drop the markup. */
function diffLine(line: string): string {
  const tag = line.startsWith("- ") ? "del" : line.startsWith("+ ") ? "ins" : undefined;
  return tag ? `${line.slice(0, 2)}<${tag}>${escape(line.slice(2))}</${tag}>` : escape(line.trim());
}

/** A name-based UUID (RFC 9562, version 8), which gives away nothing of its parts. */
function uuidOf(parts: unknown[]): string {
  const bytes = createHash("sha256").update(JSON.stringify(parts)).digest();
  bytes[6] = bytes[6] & 0x0f | 0x80;
  bytes[8] = bytes[8] & 0x3f | 0x80;
  return bytes.toString("hex", 0, 16).replace(/^(.{8})(.{4})(.{4})(.{4})/, "urn:uuid:$1-$2-$3-$4-");
}

function href(url: string): string {
  // The brackets around an IPv6 host stay.
  const pathStart = url.indexOf("/", "https://".length);
  return escape(url.slice(0, pathStart) + url.slice(pathStart).replace(UNSAFE_IN_IRI, encodeURIComponent));
}

function escape(text: string): string {
  return escapeUTF8(text.replace(UNSAFE_IN_XML, "\uFFFD"));
}

function lines(...parts: (string | undefined)[]): string {
  return `${parts.filter(Boolean).join("\n")}\n`;
}
