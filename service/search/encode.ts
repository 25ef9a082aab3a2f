import type { Encode } from "../../core/search/meaning.ts";

/** How much of a passage or a query the model reads. */
const TOKENS = 128;

/** Loads a sentence encoder for search. */
export async function loadEncode(
  model: string,
  notify: (message: string) => void,
): Promise<{ encode: Encode } & AsyncDisposable> {
  const { loadEncoder } = await import("../../ml/encoder/encoder.ts");
  const encoder = await loadEncoder(model, { notify });
  return { encode: (texts) => encoder.encode(texts, TOKENS), [Symbol.asyncDispose]: encoder[Symbol.asyncDispose] };
}
