import { h } from "../dom.js";
import { counted, moment, reasonText } from "../format.js";
import { crawlLink } from "../routes.js";

/** @import { Status } from "../types.ts" */

/**
 * What the newest recrawl did. Failed visits stand out, since they hide whatever has changed.
 * @param {{ id: string, round: Status["lastRound"], isRunning: boolean }} crawl
 */
export function lastRound({ id, round, isRunning }) {
  if (isRunning) return h("section.card.round", h("p", "A recrawl is under way."));
  if (!round) return false;
  const { startedAt, complete, revisited, significant, minor, failures } = round;
  const failed = failedIn(round);
  const changes = [
    significant > 0 && counted(significant, "significant change"),
    minor > 0 && counted(minor, "minor change"),
  ];
  const found = `found ${changes.filter(Boolean).join(" and ") || "no change"}`;
  return h(
    `section.card.round${failed > 0 ? ".has-failures" : ""}`,
    h("h2", "Last recrawl ", h("time.muted", { datetime: startedAt }, moment(startedAt))),
    h(
      "p",
      revisited + significant + minor > 0
        ? `It revisited ${counted(revisited, "page")}, and ${found}.`
        : "It compared no page.",
      !complete && " It ended before all its visits were made.",
    ),
    failed > 0 && [
      h(
        "p",
        h("b", `${counted(failed, "page")} failed`),
        `, so any change to ${failed === 1 ? "it" : "them"} is unknown. `,
        h("a", { href: crawlLink(id, "failures") }, "See the failures"),
      ),
      h(
        "ul",
        failures.map(({ reason, detail, pages }) =>
          h("li", `${reasonText(reason)} (${detail}): ${counted(pages, "page")}`)
        ),
      ),
    ],
  );
}

/**
 * How many pages a round could not compare.
 * @param {Status["lastRound"]} round
 */
export function failedIn(round) {
  return round?.failures.reduce((total, { pages }) => total + pages, 0) ?? 0;
}
