import { z } from "zod";
import { duration } from "./quantities.ts";

const ISO = /^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[-+]\d\d:?\d\d)?)?$/i;

/** A point in time, in milliseconds: an ISO 8601 date or time, which without a zone is local, or a duration ago. */
export const moment: z.ZodType<number, string> = z.string().transform((input, context) => {
  const text = input.trim();
  const ago = duration({ mostDays: 3650 }).safeParse(text);
  if (ago.success) return Date.now() - 1000 * ago.data;
  // By itself, JavaScript would read a bare date as UTC, and 30 February as a day in March.
  const isDate = ISO.test(text) && z.iso.date().safeParse(text.slice(0, 10)).success;
  const time = isDate ? Date.parse(text.length === 10 ? `${text}T00:00` : text.replace(" ", "T")) : NaN;
  if (Number.isFinite(time)) return time;
  const message =
    `expected a date such as 2030-01-31, a time such as 2030-01-31T08:00Z, or an age such as 7d, not "${input}"`;
  context.issues.push({ code: "custom", input, message });
  return z.NEVER;
});
