// Schemas for numbers that may arrive as text, with a unit: from a flag, a config file or the API.
import { z } from "zod";

type Quantity = z.ZodType<number, number | string>;

/** The numbers that are taken, in the words of JSON Schema. */
interface Range {
  type: "integer" | "number";
  minimum: number;
  maximum?: number;
}

// Without flags, since these are also patterns in the API's description.
const BARE = /^\s*(\d[\d_]*(?:\.\d+)?|\.\d+)\s*$/;
const WITH_UNIT = /^\s*(\d[\d_]*(?:\.\d+)?|\.\d+) ?([A-Za-z]*)\s*$/;

function quantity(expected: string, range: Range, units?: Record<string, number>): Quantity {
  const { type, minimum, maximum = Number.MAX_SAFE_INTEGER } = range;
  // The checks are in the transform, so that a number and a text get the same message.
  const forms = [z.number().meta({ ...range }), z.string().meta({ pattern: (units ? WITH_UNIT : BARE).source })];
  return z.union(forms, { error: `expected ${expected}` }).transform((input, context) => {
    const value = typeof input === "number" ? input : readQuantity(input, units);
    if (value >= minimum && value <= maximum && (type === "number" || Number.isInteger(value))) return value;
    context.issues.push({ code: "custom", input, message: `expected ${expected}, not "${input}"` });
    return z.NEVER;
  });
}

function readQuantity(text: string, units: Record<string, number> = { "": 1 }): number {
  const [, digits, letters] = WITH_UNIT.exec(text) ?? [];
  const unit = letters?.toLowerCase();
  return digits && Object.hasOwn(units, unit) ? Number(digits.replaceAll("_", "")) * units[unit] : NaN;
}

/** A whole number from `least` to `most`. */
export function count(least: number, most?: number): Quantity {
  const range = most === undefined ? `of at least ${least}` : `from ${least} to ${most}`;
  return quantity(`a whole number ${range}`, { type: "integer", minimum: least, maximum: most });
}

/** A number from 0 to 1. */
export const share: Quantity = quantity("a number from 0 to 1", { type: "number", minimum: 0, maximum: 1 });

const DAY = 86_400;
const SECONDS = { "": 1, ms: 0.001, s: 1, m: 60, min: 60, h: 3600, d: DAY, w: 7 * DAY };

/** A duration such as `500ms`, in seconds. By default up to 21 days, which a timer can still hold. */
export function duration({ least = 0, mostDays = 21 }: { least?: number; mostDays?: number } = {}): Quantity {
  const expected = `a duration such as 2, 500ms or 1h${least ? `, of at least ${least} s` : ""}, up to ${mostDays}d`;
  return quantity(expected, { type: "number", minimum: least, maximum: mostDays * DAY }, SECONDS);
}

const BYTES = { "": 1, b: 1, k: 1e3, kb: 1e3, m: 1e6, mb: 1e6, kib: 2 ** 10, mib: 2 ** 20 };

/** A size such as `10MB`, in bytes. */
export function size(mostMegabytes: number): Quantity {
  const expected = `a size such as 500000, 500KB or 10MB, up to ${mostMegabytes}MB`;
  return quantity(expected, { type: "number", minimum: 1, maximum: mostMegabytes * 1e6 }, BYTES).transform(Math.round);
}
