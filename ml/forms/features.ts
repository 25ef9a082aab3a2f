// A form as a sparse vector. Features are hashed, so the model needs no vocabulary and scoring builds few strings.
import { isButton, isInput } from "../../core/forms/controls.ts";
import type { Field, Form } from "../../core/html/page.ts";

const BUCKET_BITS = 13;
export const BUCKETS = 1 << BUCKET_BITS;

/** A form shows its purpose early, so these bound the work for a huge one. */
const MOST_FIELDS = 60;
const MOST_CHARACTERS = 400;
const MOST_OPTIONS = 3;
const FNV_BASIS = 0x811c9dc5;

export interface FormVector {
  buckets: number[];
  values: number[];
}

function mix(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x01000193);
}

function hashOf(text: string): number {
  let hash = FNV_BASIS;
  for (let i = 0; i < text.length; i++) hash = mix(hash, text.charCodeAt(i));
  return hash;
}

/** Lower-case words between single spaces. `userName2` gives ` user name `. */
function plain(text: string): string {
  const words = text.slice(0, MOST_CHARACTERS).replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase();
  return ` ${words} `.replace(/[^\p{L}\p{M}]+/gu, " ");
}

/** Runs of four and five characters, which find `search` in `txtsearchbox` and need no stemmer for any language. */
function runsOf(text: string): number[] {
  const hashes: number[] = [];
  for (let start = 0; start + 4 <= text.length; start++) {
    for (let i = 0, hash = FNV_BASIS; i < 5 && start + i < text.length; i++) {
      hash = mix(hash, text.charCodeAt(start + i));
      if (i >= 3) hashes.push(hash);
    }
  }
  return hashes;
}

function wordsOf(text: string): number[] {
  return text.split(" ").filter(Boolean).map(hashOf);
}

/** The method, and how many fields of each type there are. */
function shapeOf(method: string, fields: Field[]): string[] {
  const counts = new Map<string, number>();
  for (const { type } of fields) counts.set(type, (counts.get(type) ?? 0) + 1);
  const typed = ["text", "search", "email", "tel", "number"].reduce((sum, type) => sum + (counts.get(type) ?? 0), 0);
  const visible = fields.filter(isInput).length;
  const passwords = Math.min(counts.get("password") ?? 0, 2);
  const textareas = Math.min(counts.get("textarea") ?? 0, 1);
  return [
    "bias",
    method,
    `visible ${Math.round(2 * Math.log2(1 + visible))}`,
    `typed ${Math.min(typed, 4)}`,
    `typed ${Math.min(typed, 3)} passwords ${passwords} textareas ${textareas}`,
    `passwords ${passwords}`,
    `${method} ${Math.min(visible, 2)}`,
    ...counts.keys().map((type) => `has ${type}`),
    ...counts.entries().map(([type, count]) => `${Math.min(count, 3)} ${type}`),
  ];
}

export function vectorOf({ method, clues, fields: allFields }: Form): FormVector {
  const vector: FormVector = { buckets: [], values: [] };
  const fields = allFields.slice(0, MOST_FIELDS);

  /** A long text has many features, and each counts for less. */
  function add(group: string, hashes: number[], weight: number = 1): void {
    const salt = hashOf(group);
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
    buttons: plain(buttons.map(({ label, value, name }) => `${label} ${value} ${name}`).join(" ")),
    names: plain(inputs.map(({ name }) => name).join(" ")),
    labels: plain(inputs.map(({ type, label, value }) => type === "text" ? `${label} ${value}` : label).join(" ")),
    action: plain(clues.action.replace(/^(https?:)?\/\/[^/]*/, "")),
    formNames: plain(clues.formNames),
    fieldNames: plain(clues.fieldNames),
  };
  add("shape", shapeOf(method, fields).map(hashOf), 1.5);
  // Each text counts on its own and in a common pool, so a word learned in one place is known in every other.
  for (const [group, text] of Object.entries(texts)) {
    const hashes = [...runsOf(text), ...wordsOf(text)];
    add(group, hashes);
    add("pool", hashes);
  }
  const text = plain(clues.text);
  add("pool", runsOf(text));
  add("text", wordsOf(text));
  add("links", wordsOf(plain(clues.linkText)));
  add("hidden", wordsOf(plain(fields.map(({ type, name }) => type === "hidden" ? name : "").join(" "))));
  const options = inputs.flatMap(({ options }) => options?.slice(0, MOST_OPTIONS) ?? []);
  add("options", wordsOf(plain(options.map(({ label }) => label).join(" "))));
  return vector;
}
