// A form as a sparse vector. Features are hashed, so the model needs no vocabulary and scoring builds few strings.
import { isButton, isInput } from "../../core/forms/controls.ts";
import type { Field, Form } from "../../core/html/page.ts";
import { FNV_BASIS, fnvHash, fnvStep } from "../math/fnv.ts";

const BUCKET_BITS = 13;
/** The number of hash buckets, which is the dimension of a form's vector. */
export const BUCKETS = 1 << BUCKET_BITS;

/** A form shows its purpose early, so these bound the work for a huge one. */
const MAX_FIELDS = 60;
const MAX_CHARACTERS = 400;
const MAX_OPTIONS = 3;

/** A sparse vector. A bucket may occur more than once. */
export interface FormVector {
  buckets: number[];
  values: number[];
}

/** Lower-case words between single spaces. `userName2` gives ` user name `. */
function normalize(text: string): string {
  const words = text.slice(0, MAX_CHARACTERS).replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase();
  return ` ${words} `.replace(/[^\p{L}\p{M}]+/gu, " ");
}

/** Character 4-grams and 5-grams, which find `search` in `txtsearchbox` and need no stemmer for any language. */
function ngramsOf(text: string): number[] {
  const hashes: number[] = [];
  for (let start = 0; start + 4 <= text.length; start++) {
    for (let i = 0, hash = FNV_BASIS; i < 5 && start + i < text.length; i++) {
      hash = fnvStep(hash, text.charCodeAt(start + i));
      if (i >= 3) hashes.push(hash);
    }
  }
  return hashes;
}

function wordsOf(text: string): number[] {
  return text.split(" ").filter(Boolean).map(fnvHash);
}

/** The method, and how many fields of each type there are. */
function shapeOf(method: string, fields: Field[]): string[] {
  const counts = new Map<string, number>();
  for (const { type } of fields) counts.set(type, (counts.get(type) ?? 0) + 1);
  const textInputs = ["text", "search", "email", "tel", "number"].reduce(
    (sum, type) => sum + (counts.get(type) ?? 0),
    0,
  );
  const visible = fields.filter(isInput).length;
  const passwords = Math.min(counts.get("password") ?? 0, 2);
  const textareas = Math.min(counts.get("textarea") ?? 0, 1);
  return [
    "bias",
    method,
    `visible ${Math.round(2 * Math.log2(1 + visible))}`,
    `typed ${Math.min(textInputs, 4)}`,
    `typed ${Math.min(textInputs, 3)} passwords ${passwords} textareas ${textareas}`,
    `passwords ${passwords}`,
    `${method} ${Math.min(visible, 2)}`,
    ...counts.keys().map((type) => `has ${type}`),
    ...counts.entries().map(([type, count]) => `${Math.min(count, 3)} ${type}`),
  ];
}

/** A form's features: its shape, and the words and character n-grams of its texts. */
export function vectorOf({ method, clues, fields: allFields }: Form): FormVector {
  const vector: FormVector = { buckets: [], values: [] };
  const fields = allFields.slice(0, MAX_FIELDS);

  /** A long text has many features, and each counts for less. */
  function add(group: string, hashes: number[], weight: number = 1): void {
    const salt = fnvHash(group);
    const distinct = new Set(hashes);
    const value = weight / (distinct.size + 2) ** 0.35;
    for (const hash of distinct) {
      vector.buckets.push(Math.imul(hash ^ salt, 0x9e3779b1) >>> (32 - BUCKET_BITS));
      vector.values.push(value);
    }
  }

  const buttons = fields.filter(isButton);
  const inputs = fields.filter(isInput);
  const texts = {
    buttons: normalize(buttons.map(({ label, value, name }) => `${label} ${value} ${name}`).join(" ")),
    names: normalize(inputs.map(({ name }) => name).join(" ")),
    labels: normalize(inputs.map(({ type, label, value }) => type === "text" ? `${label} ${value}` : label).join(" ")),
    action: normalize(clues.action.replace(/^(https?:)?\/\/[^/]*/, "")),
    formNames: normalize(clues.formNames),
    fieldNames: normalize(clues.fieldNames),
  };
  add("shape", shapeOf(method, fields).map(fnvHash), 1.5);
  // Each text counts on its own and in a common pool, so a word learned in one place is known in every other.
  for (const [group, text] of Object.entries(texts)) {
    const hashes = [...ngramsOf(text), ...wordsOf(text)];
    add(group, hashes);
    add("pool", hashes);
  }
  const text = normalize(clues.text);
  add("pool", ngramsOf(text));
  add("text", wordsOf(text));
  add("links", wordsOf(normalize(clues.linkText)));
  add("hidden", wordsOf(normalize(fields.map(({ type, name }) => type === "hidden" ? name : "").join(" "))));
  const options = inputs.flatMap(({ options }) => options?.slice(0, MAX_OPTIONS) ?? []);
  add("options", wordsOf(normalize(options.map(({ label }) => label).join(" "))));
  return vector;
}
