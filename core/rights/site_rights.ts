import { pathMatcher, type UsageRule } from "../politeness/robots.ts";
import { type Preferences, readPreferences } from "./preferences.ts";
import type { Signals } from "./signals.ts";
import type { TdmRules } from "./tdmrep.ts";
import { AI_USES, type UseSet } from "./uses.ts";

type Matcher = (url: string) => boolean;

/** What an origin's robots.txt and tdmrep.json say of the use of its pages. */
export class SiteRights {
  /** For each of the two fields of robots.txt, its rules with the longest path first. */
  readonly #usage: (Preferences & { length: number; matches: Matcher })[][];
  readonly #tdm: { isReserved: boolean; matches: Matcher }[];

  constructor(usage: UsageRule[], tdm: TdmRules) {
    this.#usage = [...Map.groupBy(usage, ({ field }) => field).values()].map((rules) =>
      rules.map(({ path, value }) => ({ ...readPreferences(value), length: path.length, matches: pathMatcher(path) }))
        .sort((a, b) => b.length - a.length)
    );
    this.#tdm = tdm.map(({ location, isReserved }) => ({ isReserved, matches: pathMatcher(location) }));
  }

  /** The uses that any source reserves for a page. Only within TDMRep can one source lift another's reservation. */
  reservedFor(url: string, signals: Signals): UseSet {
    const { contentSignal = 0, contentUsage = 0, robotsHeader = 0, robotsMeta = 0, tdmHeader, tdmMeta } = signals;
    const tdm = tdmMeta ?? tdmHeader ?? (this.#tdm.find(({ matches }) => matches(url))?.isReserved ? AI_USES : 0);
    return this.#inRobots(url) | contentSignal | contentUsage | robotsHeader | robotsMeta | tdm;
  }

  /** For each use, the longest matching path that speaks of it decides. Of two that are as long, a no wins. */
  #inRobots(url: string): UseSet {
    let reserved = 0;
    for (const rules of this.#usage) {
      const matching = rules.filter(({ matches }) => matches(url));
      let allowed = 0;
      for (const equals of Map.groupBy(matching, ({ length }) => length).values()) {
        for (const rule of equals) reserved |= rule.reserved & ~allowed;
        for (const rule of equals) allowed |= rule.allowed;
      }
    }
    return reserved;
  }
}
