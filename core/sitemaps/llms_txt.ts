// llms.txt (llmstxt.org): a site's own list of its main pages, in Markdown, each with a title and notes.
import { FetchError } from "../fetch_error.ts";
import { LIMITS } from "../limits.ts";
import { decodeText } from "../text/decode.ts";
import { normalizeUrl, originOf } from "../url/normalize.ts";

/** A link in an llms.txt. */
export interface ListedLink {
  url: string;
  title: string;
  /** The heading over it, and the words after it. */
  notes: string;
}

/** Where a site keeps the file. */
export const LLMS_TXT_PATH = "/llms.txt";

const TITLE_LENGTH = 200;
const NOTES_LENGTH = 300;
const FENCE = /^ {0,3}(?:```|~~~)/;
const HEADING = /^ {0,3}#{1,6}[ \t]/;
/** An inline link that is no image. Its target may be in angle brackets, or hold pairs of parentheses. */
const LINK = /(?<!!)\[([^[\]]*)\]\([ \t]*(?:<([^<>]*)>|((?:[^\s()[\]]|\([^\s()]*\))+))(?:[ \t]+"[^"[]*")?[ \t]*\)/g;
const BARE_URL = /^(?:[-*+][ \t]+)?<?(https?:\/\/[^\s<>]+)/;
/** Past this, a line is no entry of a list. */
const LINE_LENGTH = 20_000;

/** Whether a URL names an llms.txt, which may also be in a folder. */
export function isLlmsTxtUrl(url: string): boolean {
  return url.endsWith(LLMS_TXT_PATH);
}

/** The distinct links of the llms.txt at `url`. Rejects with a `FetchError` if it is HTML, or past a limit. */
export async function readLlmsTxt(body: Uint8Array, url: string): Promise<ListedLink[]> {
  const text = (await decodeText(body, {})).trim();
  if (/^<(?!!--)|<(?:!doctype html|html)\b/i.test(text.slice(0, 1000))) {
    throw new FetchError("bad-sitemap", "it is a web page, and no llms.txt");
  }
  const links = new Map<string, ListedLink>();
  let heading = "";
  let isCode = false;
  for (const line of text.split(/[\r\n]+/)) {
    if (FENCE.test(line)) isCode = !isCode;
    if (isCode || line.length > LINE_LENGTH) continue;
    if (HEADING.test(line)) heading = line.replace(HEADING, "").trim().replace(LINK, "$1").slice(0, TITLE_LENGTH);
    for (const { href, title, after } of linksIn(line.trim())) {
      const target = href.length <= LIMITS.urlLength && normalizeUrl(href, url);
      if (!target || target === url || links.has(target)) continue;
      const notes = `${heading} ${after.replace(/^[\s:-]+/, "")}`.trim().slice(0, NOTES_LENGTH).toWellFormed();
      links.set(target, { url: target, title: title.trim().slice(0, TITLE_LENGTH).toWellFormed(), notes });
      if (links.size > LIMITS.sitemapUrls) {
        throw new FetchError("too-large", `more than ${LIMITS.sitemapUrls} URLs are listed`);
      }
    }
  }
  return [...links.values()];
}

/**
 * The web page that a Markdown file on the list's own origin is a copy of. By the proposal a copy has the page's URL
 * with `.md` after it, and `index.html.md` stands for a folder.
 */
export function pageOfMarkdownCopy(url: string, listOrigin: string): string | undefined {
  const page = url.replace(/^([^?]*?)(?:(?<=\/)index(?:\.html)?)?\.md(?=\?|$)/, "$1");
  return page !== url && originOf(url) === listOrigin ? normalizeUrl(page) : undefined;
}

function linksIn(line: string): { href: string; title: string; after: string }[] {
  const [start, bare] = BARE_URL.exec(line) ?? [];
  if (start) return [{ href: bare!.replace(/[:,.]$/, ""), title: "", after: line.slice(start.length) }];
  return Array.from(line.matchAll(LINK), ({ 0: whole, 1: title, 2: bracketed, 3: plain, index }) => (
    { href: bracketed ?? plain, title, after: line.slice(index + whole.length).split("[", 1)[0] }
  ));
}
