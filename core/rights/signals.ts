// What one response says of its own use, in its headers and in its body.
import { z } from "zod";
import { type HeaderLines, headerValue, headerValues } from "../http/fetcher.ts";
import { robotsDirectives } from "../http/robots_tag.ts";
import { readPreferences } from "./preferences.ts";
import { readReservation } from "./tdmrep.ts";
import { AI_USES, setOf, USES } from "./uses.ts";

const uses = z.int().min(0).max(setOf(...USES)).optional();

/** Validates `Signals`. */
export const signalsSchema = z.object({
  contentSignal: uses,
  contentUsage: uses,
  robotsHeader: uses,
  tdmHeader: uses,
  robotsMeta: uses,
  /** Of an HTML page, a PDF or an EPUB. */
  tdmMeta: uses,
});

/** The uses that each source reserves, if it is there. They are kept apart, since a 304 renews only some of them. */
export type Signals = z.infer<typeof signalsSchema>;

/** The signals in a response's headers. */
export function headerSignals(headers: HeaderLines): Signals {
  const signals: Signals = {};
  for (const [source, name] of [["contentSignal", "content-signal"], ["contentUsage", "content-usage"]] as const) {
    const lines = headerValues(headers, name);
    if (lines.length) signals[source] = lines.reduce((set, line) => set | readPreferences(line).reserved, 0);
  }
  const directives = robotsDirectives(headers);
  if (directives.size) signals.robotsHeader = directives.has("noai") ? AI_USES : 0;
  const tdmHeader = readReservation(headerValue(headers, "tdm-reservation"));
  if (tdmHeader !== undefined) signals.tdmHeader = tdmHeader;
  return signals;
}

/** The signals of a page whose body is as before. A 304 need not repeat a header that holds (RFC 9111 §3.2). */
export function renewedSignals(stored: Signals, ofHeaders: Signals, hasAllHeaders: boolean): Signals {
  const { robotsMeta, tdmMeta } = stored;
  return { ...hasAllHeaders ? { robotsMeta, tdmMeta } : stored, ...ofHeaders };
}
