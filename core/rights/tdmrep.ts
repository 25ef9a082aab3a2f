// The W3C's TDM Reservation Protocol (TDMRep).
import { z } from "zod";
import { FetchError, type Reason } from "../fetch_error.ts";
import { LIMITS } from "../limits.ts";
import { AI_USES, type UseSet } from "./uses.ts";

/** Where a site keeps its rules. */
export const TDMREP_PATH = "/.well-known/tdmrep.json";

/** Validates the rules of a site, in the order of its file. */
export const tdmRulesSchema = z.array(z.object({ location: z.string().max(LIMITS.urlLength), isReserved: z.boolean() }))
  .max(LIMITS.tdmRules);

/** The rules of a site, in the order of its file. */
export type TdmRules = z.infer<typeof tdmRulesSchema>;

/** What a value of `tdm-reservation` reserves. Any but 0 and 1 is as if it were not there. */
export function readReservation(value: unknown): UseSet | undefined {
  const text = typeof value === "string" || typeof value === "number" ? String(value).trim() : "";
  return text === "1" ? AI_USES : text === "0" ? 0 : undefined;
}

/** Whether a URL is that of its site's rules. */
export function isTdmrepUrl(url: string): boolean {
  return url.endsWith(TDMREP_PATH) && new URL(url).pathname === TDMREP_PATH;
}

/** Whether a failure means that a site has rules which cannot be read, and not that it may have none. */
export function hidesRules(reason: Reason): boolean {
  return reason === "damaged" || reason === "too-large";
}

/**
 * The valid rules in a tdmrep.json. Other text, such as a site's page for unknown addresses, has none. Throws a
 * `FetchError` for rules that are not valid JSON, or past the limit.
 */
export function readTdmRules(body: Uint8Array): TdmRules {
  const text = new TextDecoder().decode(body);
  let content: unknown;
  try {
    content = JSON.parse(text);
  } catch {
    if (/^\s*</.test(text) || !text.includes("tdm-reservation")) return [];
    throw new FetchError("damaged", "it is not valid JSON");
  }
  // A single rule is often written without the list around it.
  const rules = ([content].flat() as (Record<string, unknown> | null)[]).flatMap((rule) => {
    const location = rule?.location;
    const reserved = readReservation(rule?.["tdm-reservation"]);
    const isValid = typeof location === "string" && location.length <= LIMITS.urlLength && reserved !== undefined;
    return isValid ? [{ location, isReserved: reserved > 0 }] : [];
  });
  if (rules.length > LIMITS.tdmRules) throw new FetchError("too-large", `it has more than ${LIMITS.tdmRules} rules`);
  return rules;
}
