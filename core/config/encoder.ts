import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";

/** The encoders that have a short name, and their repositories on Hugging Face. */
export const NAMED_ENCODERS: ReadonlyMap<string, string> = new Map([
  ["multilingual", "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"],
  ["english", "Xenova/all-MiniLM-L6-v2"],
]);

const REPOSITORY = /^\w[\w.-]*(\/\w[\w.-]*)?$/;

/** Leaves a model's name as it is, and makes a folder's path absolute. A relative path starts at `base`. */
export function resolveEncoder(model: string, base = "."): string {
  if (NAMED_ENCODERS.has(model)) return model;
  const path = resolve(base, model);
  return REPOSITORY.test(model) && !existsSync(path) ? model : path;
}

/** Whether what was learned with the encoder `earlier` holds with `model`. A folder that is gone counts as moved. */
export function canReplaceEncoder(earlier: string | undefined, model: string | undefined): boolean {
  if (earlier === undefined || model === undefined) return earlier === undefined;
  if (isAbsolute(earlier) && isAbsolute(model) && !existsSync(earlier)) return true;
  return (NAMED_ENCODERS.get(earlier) ?? earlier) === (NAMED_ENCODERS.get(model) ?? model);
}
