import { LRUCache } from "lru-cache";
import type { Encoder } from "./encoder.ts";

/** About 40 MB of vectors, at 384 dimensions. */
const MAX_TEXTS = 25_000;

/** The same encoder, except that it encodes a recent text only once. */
export function withVectorCache<Inner extends Encoder>(encoder: Inner, maxTexts: number = MAX_TEXTS): Inner {
  const cache = new LRUCache<string, Float32Array>({ max: maxTexts });
  return {
    ...encoder,
    async encode(texts: string[], maxTokens: number): Promise<Float32Array[]> {
      const keyOf = (text: string): string => `${maxTokens} ${text}`;
      const vectors = new Map(texts.map((text) => [text, cache.get(keyOf(text))]));
      const missing = [...vectors.keys()].filter((text) => !vectors.get(text));
      (await encoder.encode(missing, maxTokens)).forEach((vector, index) => {
        vectors.set(missing[index], vector);
        cache.set(keyOf(missing[index]), vector);
      });
      // Copies, so that a caller may change them.
      return texts.map((text) => vectors.get(text)!.slice());
    },
  };
}
