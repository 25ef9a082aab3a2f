import { Buffer } from "node:buffer";
import { LRUCache } from "lru-cache";
import { FORM_KINDS, type FormKind } from "../../core/forms/kinds.ts";
import type { Form } from "../../core/html/page.ts";
import { vectorOf } from "./features.ts";
import { softmax } from "./softmax.ts";
import shipped from "./weights.json" with { type: "json" };

const WEIGHTS = new Int8Array(Buffer.from(shipped.weights, "base64"));

/** What the classifier makes of a form. */
export interface FormClass {
  kind: FormKind;
  /** The probability that it is a search form. */
  searchable: number;
}

// A site's search box and login form are on all its pages, and a lookup costs far less than scoring.
const CACHE_SIZE = 500;
const MAX_KEY_LENGTH = 4000;
const cache = new LRUCache<string, FormClass>({ max: CACHE_SIZE });

/** What a form is for, by the weights that training/forms.ts makes. */
export function classifyForm(form: Form): FormClass {
  const key = JSON.stringify([form.method, form.clues, form.fields]);
  const known = cache.get(key);
  if (known) return known;
  const probabilities = softmax(vectorOf(form), WEIGHTS, shipped.scale);
  const kind = FORM_KINDS[probabilities.indexOf(Math.max(...probabilities))];
  const result = { kind, searchable: probabilities[FORM_KINDS.indexOf("search")] };
  if (key.length <= MAX_KEY_LENGTH) cache.set(key, result);
  return result;
}
