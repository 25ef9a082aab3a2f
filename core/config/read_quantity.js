// Numbers as people type them. This is JavaScript without imports, since the dashboard runs it too.

const DAY = 86_400;

/**
 * Units by their names, of which the first is short and the others also have a plural.
 * @param {[size: number, short: string, ...names: string[]][]} rows
 * @returns {Record<string, number>}
 */
function unitsOf(rows) {
  return Object.fromEntries(
    rows.flatMap(([size, short, ...names]) =>
      [short, ...names, ...names.map((name) => `${name}s`)].map((name) => [name, size])
    ),
  );
}

/** The units of a duration, in seconds. */
export const SECONDS = unitsOf([
  [1, ""],
  [0.001, "ms", "millisecond"],
  [1, "s", "sec", "second"],
  [60, "m", "min", "minute"],
  [3600, "h", "hour"],
  [DAY, "d", "day"],
  [7 * DAY, "w", "week"],
]);

/** Digits and their separators, and then a unit. Without flags, since it is also a pattern in the API's description. */
export const WITH_UNIT = /^\s*([\d.,](?:[\d.,_'’\s]*\d)?) ?([A-Za-z]*)\s*$/;

/** Such as 1,000, 1 000.5, 1'000 and 1,00,000. No number in groups begins with 0, so 0,500 is a half. */
const GROUPED = /^[1-9]\d{0,2}(?:[, '’]\d{2,3})*[, '’]\d{3}(?:\.\d+)?$/;
const GROUPED_BY_DOTS = /^[1-9]\d{0,2}(?:\.\d{3})+$/;
/** With a decimal point or comma. */
const PLAIN = /^(?:\d[\d_]*(?:[.,]\d+)?|[.,]\d+)$/;
const MAX_LENGTH = 64;

/**
 * The number times its unit, or NaN. `isWhole` says that no fraction is expected, so that 1.000 is a thousand.
 * @param {string} text
 * @param {{ units?: Record<string, number>, isWhole?: boolean }} [options]
 * @returns {number}
 */
export function readQuantity(text, { units = { "": 1 }, isWhole = false } = {}) {
  if (text.length > MAX_LENGTH) return NaN;
  // This makes plain digits of full-width ones, and a plain space of a narrow or non-breaking one.
  const [, digits, letters] = WITH_UNIT.exec(text.normalize("NFKC")) ?? [];
  const unit = letters?.toLowerCase();
  return digits && Object.hasOwn(units, unit) ? readNumber(digits, isWhole) * units[unit] : NaN;
}

/**
 * @param {string} digits
 * @param {boolean} isWhole
 */
function readNumber(digits, isWhole) {
  if (isWhole && GROUPED_BY_DOTS.test(digits)) return Number(digits.replaceAll(".", ""));
  if (GROUPED.test(digits)) return Number(digits.replace(/[^\d.]/g, ""));
  if (isWhole && digits.includes(",")) return NaN;
  return PLAIN.test(digits) ? Number(digits.replaceAll("_", "").replace(",", ".")) : NaN;
}
