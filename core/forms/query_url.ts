// The URL of a filled-in form. Only a crawl that sends forms loads this, with its tables of encodings.
import { normalizeEncoding } from "@exodus/bytes/encoding.js";
import { percentEncodeAfterEncoding } from "@exodus/bytes/whatwg.js";
import type { Field, Submission } from "../html/page.ts";
import { normalizeUrl } from "../url/normalize.ts";

/** The values that replace a form's defaults, by the names of their fields. */
export type FormValues = Record<string, string>;

/** WHATWG URL §1.3, the application/x-www-form-urlencoded set, besides controls and all that is not ASCII. */
const ESCAPED = " !\"#$%&'()+,/:;<=>?@[\\]^`{|}~";

/** What a browser would request (WHATWG HTML §4.10.22.3), normalised. */
export function queryUrlOf(fields: Field[], { url, charsets, values }: Submission, given: FormValues): string {
  const charset = charsetOf(charsets);
  const filled = new Set<string>();
  const entries = fields.flatMap(({ name, type }, i): string[][] => {
    const defaults = values[i];
    if (!defaults) return [];
    if (type === "image") {
      return defaults.length ? ["x", "y"].map((axis) => [name ? `${name}.${axis}` : axis, "0"]) : [];
    }
    if (!name) return [];
    if (type === "hidden") return [[name, name.toLowerCase() === "_charset_" ? charset.toUpperCase() : defaults[0]]];
    if (!Object.hasOwn(given, name) || type === "submit" || type === "button") return defaults.map((v) => [name, v]);
    return filled.size < filled.add(name).size ? [[name, given[name]]] : [];
  });
  const encode = (text: string): string =>
    percentEncodeAfterEncoding(charset, text.toWellFormed().replace(/\r\n?|\n/g, "\r\n"), ESCAPED, true);
  return normalizeUrl(
    `${url.replace(/[?#].*/s, "")}?${entries.map((entry) => entry.map(encode).join("=")).join("&")}`,
  )!;
}

/** §4.10.22.5: the first label that names an encoding. No form is sent in UTF-16. */
function charsetOf(labels: string[]): string {
  const name = labels.map(normalizeEncoding).find(Boolean) ?? "utf-8";
  return /^(?:utf|replacement)/.test(name) ? "utf-8" : name;
}
