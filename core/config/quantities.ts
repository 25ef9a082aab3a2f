// Schemas for numbers that may arrive as text, with a unit: from a flag, a config file or the API.
import { z } from "zod";

type Quantity = z.ZodType<number, number | string>;

function quantity(units: Record<string, number>, expected: string, accepts: (value: number) => boolean): Quantity {
  return z.union([z.number(), z.string()], { error: `expected ${expected}` }).transform((input, context) => {
    const value = typeof input === "number" ? input : readQuantity(input, units);
    if (Number.isFinite(value) && accepts(value)) return value;
    context.issues.push({ code: "custom", input, message: `expected ${expected}, not "${input}"` });
    return z.NEVER;
  });
}

function readQuantity(text: string, units: Record<string, number>): number {
  const [, digits, unit] = /^(\d[\d_]*(?:\.\d+)?|\.\d+) ?([a-z]*)$/.exec(text.trim().toLowerCase()) ?? [];
  return digits && Object.hasOwn(units, unit) ? Number(digits.replaceAll("_", "")) * units[unit] : NaN;
}

/** A whole number from `least` to `most`. */
export function count(least: number, most: number = Number.MAX_SAFE_INTEGER): Quantity {
  const range = most < Number.MAX_SAFE_INTEGER ? `from ${least} to ${most}` : `of at least ${least}`;
  return quantity({ "": 1 }, `a whole number ${range}`, (n) => Number.isInteger(n) && n >= least && n <= most);
}

/** A number from 0 to 1. */
export const share: Quantity = quantity({ "": 1 }, "a number from 0 to 1", (n) => n >= 0 && n <= 1);

const DAY = 86_400;
const SECONDS = { "": 1, ms: 0.001, s: 1, m: 60, min: 60, h: 3600, d: DAY, w: 7 * DAY };

/** A duration such as `500ms`, in seconds. By default up to 21 days, which a timer can still hold. */
export function duration({ least = 0, mostDays = 21 }: { least?: number; mostDays?: number } = {}): Quantity {
  const expected = `a duration such as 2, 500ms or 1h${least ? `, of at least ${least} s` : ""}, up to ${mostDays}d`;
  return quantity(SECONDS, expected, (n) => n >= least && n <= mostDays * DAY);
}

const BYTES = { "": 1, b: 1, k: 1e3, kb: 1e3, m: 1e6, mb: 1e6, kib: 2 ** 10, mib: 2 ** 20 };

/** A size such as `10MB`, in bytes. */
export function size(mostMegabytes: number): Quantity {
  const expected = `a size such as 500000, 500KB or 10MB, up to ${mostMegabytes}MB`;
  return quantity(BYTES, expected, (n) => n >= 1 && n <= mostMegabytes * 1e6).transform(Math.round);
}
