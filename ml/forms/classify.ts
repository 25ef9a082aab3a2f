import { Buffer } from "node:buffer";
import { LRUCache } from "lru-cache";
import { isButton } from "../../core/forms/controls.ts";
import { menusOf, selects, typedInputsOf } from "../../core/forms/inputs.ts";
import { FORM_KINDS, type FormKind } from "../../core/forms/kinds.ts";
import type { Form } from "../../core/html/page.ts";
import { vectorOf } from "./features.ts";
import { SEARCH_WORDS } from "./search_words.ts";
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

const SAYS_SEARCH = new RegExp(
  `(?<!\\p{L})(?:${SEARCH_WORDS.split(/\s+/).join("|")}|filter|filtr|show results|найти)`,
  "iu",
);
const BY_RULE: FormClass = { kind: "search", searchable: 0.9 };

/** What a form is for, by the weights that training/forms.ts makes. */
export function classifyForm(form: Form): FormClass {
  const key = JSON.stringify([form.method, form.clues, form.fields]);
  const known = cache.get(key);
  if (known) return known;
  const probabilities = softmax(vectorOf(form), WEIGHTS, shipped.scale);
  const kind = FORM_KINDS[probabilities.indexOf(Math.max(...probabilities))];
  const searchable = probabilities[FORM_KINDS.indexOf("search")];
  const isUnderrated = (kind === "other" || kind === "search") && searchable < BY_RULE.searchable;
  const result = isUnderrated && searchesByMenus(form) ? BY_RULE : { kind, searchable };
  if (key.length <= MAX_KEY_LENGTH) cache.set(key, result);
  return result;
}

/** Most forms of menus alone switch a style or a language, and the model takes all for such. The button tells them apart. */
function searchesByMenus({ fields }: Form): boolean {
  return !typedInputsOf(fields).length && menusOf(fields).some(selects) &&
    fields.some((field) => isButton(field) && SAYS_SEARCH.test(field.label || field.value));
}
