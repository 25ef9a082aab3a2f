import type { Reason } from "./fetch_error.ts";
import type { Status } from "./store/status.ts";

const CHECK_THE_SEED = "Check the seed's spelling, and whether it opens in a browser.";

/** What to try when seeds fail for a reason. */
const REMEDIES: Partial<Record<Reason, string>> = {
  "robots": "Start from a page that robots.txt allows, or ask the site's owner to let Godwit in.",
  "site-down": CHECK_THE_SEED,
  "dns": CHECK_THE_SEED,
  "connection": CHECK_THE_SEED,
  "http-status": CHECK_THE_SEED,
  "not-found": CHECK_THE_SEED,
  "timeout": "Try a longer timeout.",
  "document": "Let the crawl read documents.",
  "login": "Send your session with the crawl, as a Cookie or Authorization header.",
  "challenge": "Ask the site's owner to let Godwit in.",
};

/** Why a crawl that has ended keeps nothing, and what to try. Undefined if it keeps something. */
export function adviceFor(status: Status): string | undefined {
  const { state, pages, kept, relevant, harvestRate, noindex, shells, failed } = status;
  if (state === "running") return undefined;
  if (!pages) {
    const remedies = new Set(Object.keys(failed).flatMap((reason) => REMEDIES[reason as Reason] ?? []));
    const wasCutShort = state === "stopped" || state === "interrupted";
    return wasCutShort ? undefined : ["No page could be fetched.", ...remedies].join(" ");
  }
  const rendering = shells ? " Some pages are empty until their scripts run, so let the crawl render them." : "";
  if (harvestRate !== null && !relevant) {
    return `No page was relevant. Try words that such pages would use, or a seed nearer to the topic.${rendering}`;
  }
  if (!kept && noindex) return "No page was kept: they are marked noindex, which --no-robots-tags overrides.";
}
