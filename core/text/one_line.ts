/** What could move a terminal's cursor or turn its text around, and halves of characters. */
export const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu;

/** The longest summary of a change, in UTF-16 code units. */
export const SUMMARY_LENGTH = 240;

/** Printable text on one line of at most `length` code units, with an ellipsis where it is cut. */
export function oneLine(text: string, length: number): string {
  const line = text.replaceAll("\t", " | ").replace(/\s+/g, " ").replace(UNPRINTABLE, "").trim();
  if (line.length <= length) return line;
  return line.slice(0, length - 1).replace(/\s\S{0,15}$|\p{Cs}$/u, "") + "…";
}

/** The summary of a change that was stored without one: the first lines of its diff that are no context. */
export function summaryOfDiff(diff: string): string {
  return oneLine(diff.split("\n").filter((line) => !/^(?: |…$)/.test(line)).join(" "), SUMMARY_LENGTH);
}
