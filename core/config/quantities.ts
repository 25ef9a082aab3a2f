// Schemas for numbers that may arrive as text, with a unit: from a flag, a config file or the API.
import { z } from "zod";
import { readQuantity, SECONDS, WITH_UNIT } from "./read_quantity.js";

type Quantity = z.ZodType<number, number | string>;

/** Without `units` it is described as a number alone, though its digits may come as text. */
function quantity(expected: string, range: z.ZodNumber, units?: Record<string, number>): Quantity {
  function read(input: number | string, context: z.RefinementCtx): number {
    const number = typeof input === "string" ? readQuantity(input, { units, isWhole: range.isInt }) : input;
    const { success, data } = range.safeParse(number);
    if (success) return data;
    const given = typeof input === "object" ? "" : `, not "${input}"`;
    context.issues.push({ code: "custom", input, message: `expected ${expected}${given}` });
    return z.NEVER;
  }

  if (!units) return z.preprocess(read, range);
  // These only describe. `read` checks, so that a number and a text get the same message.
  const number = z.number().meta({ minimum: range.minValue, maximum: range.maxValue });
  const text = z.string().meta({ pattern: WITH_UNIT.source });
  return z.union([number, text], { error: `expected ${expected}` }).transform(read);
}

/** A whole number from `least` to `most`. */
export function count(least: number, most?: number): Quantity {
  const range = most === undefined ? `of at least ${least}` : `from ${least} to ${most}`;
  return quantity(`a whole number ${range}`, z.int().min(least).max(most ?? Number.MAX_SAFE_INTEGER));
}

/** A number from 0 to 1. */
export const share: Quantity = quantity("a number from 0 to 1", z.number().min(0).max(1));

/** A duration such as `500ms`, in seconds. By default up to 21 days, which a timer can still hold. */
export function duration({ least = 0, mostDays = 21 }: { least?: number; mostDays?: number } = {}): Quantity {
  const expected = `a duration such as 2, 500ms or 1h${least ? `, of at least ${least} s` : ""}, up to ${mostDays}d`;
  return quantity(expected, z.number().min(least).max(mostDays * SECONDS.d), SECONDS);
}

const BYTES = { "": 1, b: 1, k: 1e3, kb: 1e3, m: 1e6, mb: 1e6, kib: 2 ** 10, mib: 2 ** 20 };

/** A size such as `10MB`, in bytes. */
export function size(mostMegabytes: number): Quantity {
  const expected = `a size such as 500000, 500KB or 10MB, up to ${mostMegabytes}MB`;
  return quantity(expected, z.number().min(1).max(mostMegabytes * 1e6), BYTES).transform(Math.round);
}
