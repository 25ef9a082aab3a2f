/** Every reason for which a URL yields no page, with its description in a summary. */
export const REASONS = {
  "out-of-scope": "outside the crawl's scope",
  "excluded": "left out by --include or --exclude",
  "too-deep": "deeper than --max-depth",
  "nofollow": "linked only with nofollow",
  "shelved": "given up by the strategy",
  "removed": "removed from the seeds",
  "logout": "would end your session",
  "not-html": "not HTML",
  "document": "in a document format, which --documents reads",
  "robots": "forbidden by robots.txt",
  "private-address": "on a private address (see --allow-private)",
  "trap": "in a crawler trap",
  "url-too-long": "URL past the length limit",
  "http-status": "answered with an error status",
  "not-found": "answered with a not-found page",
  "challenge": "answered with a challenge for bots",
  "login": "behind a login",
  "maintenance": "answered with a maintenance notice",
  "same-page": "answered with the same page as many others",
  "noindex": "marked noindex, with most of its site",
  "site-down": "on a site that is down",
  "dns": "host name not found",
  "connection": "connection failed",
  "tls": "TLS failed",
  "timeout": "slower than --timeout",
  "cut-off": "body cut off",
  "bad-encoding": "body could not be decompressed",
  "too-large": "past the size limit",
  "too-nested": "markup past the nesting limit",
  "too-many-links": "past the limit on links in a page",
  "browser": "failed in the browser",
  "needs-render": "was rendered before, and needs --render",
  "bad-redirect": "redirect without a usable target",
  "too-many-redirects": "redirect loop or too many redirects",
  "bad-sitemap": "not a readable sitemap or feed",
  "locked": "locked with a password or DRM",
  "damaged": "document damaged",
  "no-text": "document without text, such as a scan",
  "too-slow": "document past the time limit for reading",
  "unreadable": "could not be processed",
} as const;

/** Why a URL yields no page. These names are stored and exported. */
export type Reason = keyof typeof REASONS;

/** The failures that are worth a retry. For `http-status`, ask `isTransientStatus`. */
export const TRANSIENT_REASONS: readonly Reason[] = ["dns", "connection", "timeout", "cut-off"];

/** The failures in which a site sends something else for now, and that say nothing of the page itself. */
export const WITHHELD_REASONS: readonly Reason[] = ["challenge", "login", "maintenance", "same-page"];

/** The failure of one URL, which never ends the crawl. Its message defaults to the reason's description. */
export class FetchError extends Error {
  override readonly name = "FetchError";

  constructor(readonly reason: Reason, detail: string = REASONS[reason]) {
    super(detail);
  }
}
