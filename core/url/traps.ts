import { originOf } from "./normalize.ts";

const MAX_DEPTH = 32;
/** Real paths repeat a name now and then (`/redis/redis/tree/redis`) and a number often (`/tiles/0/0/0`). */
const MAX_SAME_SEGMENT = 4;
const MAX_SAME_PARAMETER = 2;

/** A URL that was escaped anew on each of several hops. */
const ESCAPED_AGAIN = /%252525|(?:amp(?:;|%3B)){3}/;

const ESCAPE_OR_WORD = /%[\dA-F]{2}|[\dA-Za-z]+/g;
const MONTH =
  /^(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)$/i;
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;
/** A sign, or the rest of a date or time. `#` is free to be the mask, since a normalised URL has no fragment. */
const MASKED_RUN = /(?:(?<=[=/])-)?#(?:(?:[-_.:,]|%3A)#)*/g;
const ID_LENGTH = 8;

/** Whether a normalised URL looks like a crawler trap, where links add to their own URL on every hop. */
export function isTrapShaped(url: string): boolean {
  const target = url.slice(originOf(url).length + 1);
  const mark = target.indexOf("?");
  const segments = (mark < 0 ? target : target.slice(0, mark)).split("/");
  if (segments.length > MAX_DEPTH || repeatsMoreThan(MAX_SAME_SEGMENT, segments, isName)) return true;
  if (mark >= 0 && repeatsMoreThan(MAX_SAME_PARAMETER, target.slice(mark + 1).split(/[&?]/), isSetting)) return true;
  return ESCAPED_AGAIN.test(target);
}

/** A normalised URL with its numbers, dates and ids masked, so that the pages of an endless family share a pattern. */
export function urlPattern(url: string): string {
  const origin = originOf(url);
  const target = url.slice(origin.length);
  if (!/\d/.test(target)) return url;
  return origin + target.replace(UUID, "#").replace(ESCAPE_OR_WORD, mask).replace(MASKED_RUN, "#");
}

function mask(word: string): string {
  if (word.startsWith("%")) return word;
  if (!/\d/.test(word)) return MONTH.test(word) ? "#" : word;
  const isId = word.length >= ID_LENGTH && !/^[a-z]{4,}\d+$/i.test(word);
  return isId ? "#" : word.replace(/\d+/g, "#");
}

function isName(segment: string): boolean {
  return !/^\d{1,3}$/.test(segment);
}

/** Forms send empty fields, and lists such as `n[]=1&n[]=1`, any number of times. */
function isSetting(parameter: string): boolean {
  return !/^$|=$|(?:\[\]|%5B%5D)=/.test(parameter);
}

function repeatsMoreThan(limit: number, parts: string[], counts: (part: string) => boolean): boolean {
  if (parts.length <= limit) return false;
  const sorted = parts.toSorted();
  return sorted.some((part, index) => part === sorted[index + limit] && counts(part));
}
