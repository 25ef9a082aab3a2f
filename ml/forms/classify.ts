import { Buffer } from "node:buffer";
import { FORM_KINDS, type FormKind } from "../../core/forms/kinds.ts";
import type { Form } from "../../core/html/page.ts";
import { vectorOf } from "./features.ts";
import { chancesOf } from "./softmax.ts";
import shipped from "./weights.json" with { type: "json" };

const WEIGHTS = new Int8Array(Buffer.from(shipped.weights, "base64"));

export interface FormClass {
  kind: FormKind;
  /** The chance that it is a search form. */
  searchable: number;
}

// A site's search box and login form stand on all its pages, and a lookup costs far less than scoring.
const MOST_REMEMBERED = 500;
const LONGEST_REMEMBERED = 4000;
const remembered = new Map<string, FormClass>();

/** What a form is for, by the weights that training/forms.ts makes. */
export function classifyForm(form: Form): FormClass {
  const key = JSON.stringify([form.method, form.clues, form.fields]);
  const known = remembered.get(key);
  if (known) return known;
  const chances = chancesOf(vectorOf(form), WEIGHTS, shipped.scale);
  const kind = FORM_KINDS[chances.indexOf(Math.max(...chances))];
  const result = { kind, searchable: chances[FORM_KINDS.indexOf("search")] };
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  if (key.length <= LONGEST_REMEMBERED) remembered.set(key, result);
  return result;
}
