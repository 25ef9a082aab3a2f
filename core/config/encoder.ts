import { existsSync } from "node:fs";
import { resolve } from "node:path";

/** The encoders that have a short name, and their repositories on Hugging Face. */
export const NAMED_ENCODERS: ReadonlyMap<string, string> = new Map([
  ["multilingual", "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"],
  ["english", "Xenova/all-MiniLM-L6-v2"],
]);

const REPOSITORY = /^\w[\w.-]*(\/\w[\w.-]*)?$/;

/** Leaves a model's name as it is, and makes a folder's path absolute. A relative path starts at `base`. */
export function resolveEncoder(model: string, base = "."): string {
  if (!model || NAMED_ENCODERS.has(model)) return model;
  const path = resolve(base, model);
  return REPOSITORY.test(model) && !existsSync(path) ? model : path;
}
