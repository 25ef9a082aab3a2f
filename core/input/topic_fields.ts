import { InputError } from "../errors.ts";
import type { Value } from "./document.ts";
import { cleanText, quote } from "./problems.ts";
import { headingWords } from "./table.ts";

/** What people call each field of a topic, as a key or as the heading of a column. */
const SPELLINGS = {
  name: /^(name|topics?|topic name|subject)$/,
  words: /^(words|description)$/,
  terms: /^(terms?|key ?words?|word|phrases?)$/,
  weight: /^(term )?weights?$/,
  synonyms: /^synonyms?$/,
  limit: /^(relevance )?(limit|threshold)$/,
  tolerance: /^tolerance( limit)?$/,
};

/** A field of a topic or of one of its terms. */
export type FieldName = keyof typeof SPELLINGS;

/** The field that a key or column heading names, if any. A note in brackets after it is ignored. */
export function fieldNamed(heading: string): FieldName | undefined {
  const words = headingWords(heading.replace(/\s[([][^([]*$/, ""));
  return (Object.keys(SPELLINGS) as FieldName[]).find((field) => SPELLINGS[field].test(words));
}

/** Whether a value is empty text. */
export function isBlank(value: Value): boolean {
  return value.kind === "scalar" && value.text === "";
}

/** The text of a scalar. Throws an `InputError` that names `what` for a list or a map. */
export function textOf(value: Value, what: string): string {
  if (value.kind === "scalar") return value.text;
  throw new InputError(
    `${value.location}: the ${what} is a ${value.kind}. Write it as text, in quotes if it has a colon.`,
  );
}

/** A list of texts, or one text with commas, semicolons, bars or line breaks between them. */
export function textsOf(value: Value, what: string): string[] {
  const texts = value.kind === "list"
    ? value.items.map((item) => textOf(item, what))
    : (value.kind === "scalar" && typeof value.parsed === "string" ? value.parsed : textOf(value, what)).split(
      /[,;|\n]/,
    );
  return texts.map(cleanText).filter(Boolean);
}

/** A number written with a decimal point or a decimal comma. Only a tolerance may be zero. */
export function numberOf(value: Value, what: "weight" | "limit" | "tolerance"): number {
  const typed = textOf(value, what);
  const subject = `${value.location}: the ${what} ${quote(typed)}`;
  const text = typed.normalize("NFKC").replace(/(?<=\d)[ '](?=\d{3}\b)/g, "");
  // Either mark may group thousands, but only a limit is ever that large.
  if (what === "limit" && /^[1-9]\d{0,2}[.,]\d{3}$/.test(text)) {
    const whole = text.replace(/\D/, "");
    const fraction = text.endsWith("0") ? Number(whole) / 1000 : `${text}0`;
    throw new InputError(`${subject} can be read in two ways. Write ${whole} or ${fraction}.`);
  }
  const number = /^\+?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text.replace(",", ".")) : NaN;
  if (Number.isFinite(number) && (number > 0 || what === "tolerance")) return number;
  const range = what === "tolerance" ? "of 0 or more" : "above 0";
  throw new InputError(`${subject} is not a number ${range}. Write one such as 2 or 0.5.`);
}
