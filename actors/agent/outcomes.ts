// Outcomes that more than one step of a visit gives.
import { messageOf } from "../../core/errors.ts";
import { FetchError, TRANSIENT_REASONS } from "../../core/fetch_error.ts";
import { type FetchResponse, type HeaderLines, headerValue } from "../../core/http/fetcher.ts";
import type { PageSummary } from "../../core/page_summary.ts";
import { headerSignals } from "../../core/rights/signals.ts";
import { isLoginUrl } from "../../core/url/session.ts";
import type { Outcome, OutcomeOf } from "../messages.ts";

/** Whether a step ended the visit, instead of giving the input of the next step. */
export function isOutcome(result: object): result is Outcome {
  return "type" in result;
}

/** The failure for a thrown error. On the wire, `outlook` is "passing" if it is transient and "lasting" if permanent. */
export function errorOutcome(error: unknown, { requested }: { requested: boolean }): OutcomeOf<"failure"> {
  const { reason, message } = error instanceof FetchError ? error : new FetchError("unreadable", messageOf(error));
  // Only a transient status is ever thrown, as that of a rendered page's data.
  const outlook = TRANSIENT_REASONS.includes(reason) || reason === "http-status" ? "passing" : "lasting";
  return { type: "failure", reason, detail: message, requested, outlook };
}

/** The outcome for a page that is the same as its stored version. */
export function unchangedOutcome({ status, headers }: FetchResponse): Outcome {
  return {
    type: "unchanged",
    ...validatorsOf(headers),
    signals: headerSignals(headers),
    hasAllHeaders: status !== 304,
  };
}

/** The headers that a later conditional request needs (RFC 9110 §8.8). */
export function validatorsOf(headers: HeaderLines): Pick<PageSummary, "etag" | "lastModified"> {
  return { etag: headerValue(headers, "etag"), lastModified: headerValue(headers, "last-modified") };
}

/** Fails a revisit that is redirected temporarily, as to a login page, so that the stored page is kept. */
export function temporaryRedirectError(url: string): FetchError {
  return new FetchError(isLoginUrl(url) ? "login" : "bad-redirect", `redirects for now to ${url}`);
}
