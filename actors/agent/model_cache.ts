import { unpack } from "../../core/util/packing.ts";
import type { RelevanceModel } from "../../ml/contracts.ts";
import { loadRelevanceModel } from "../../ml/relevance/model.ts";

const CACHE_SIZE = 16;
const MAX_MODEL_BYTES = 16 * 1024 * 1024;

/** An agent's newest relevance models, by hash. */
export class ModelCache {
  readonly #models = new Map<string, RelevanceModel>();

  get hashes(): string[] {
    return [...this.#models.keys()];
  }

  get(hash: string): RelevanceModel | undefined {
    return this.#models.get(hash);
  }

  /**
   * Decodes a model, and throws if it is damaged. It also replaces `requestedHash`, which the coordinator no longer
   * has.
   */
  put(hash: string, packed: Uint8Array, requestedHash: string = hash): void {
    const relevanceModel = this.#models.get(hash) ?? loadRelevanceModel(unpack(packed, MAX_MODEL_BYTES));
    this.#models.set(requestedHash, relevanceModel).set(hash, relevanceModel);
    for (const oldest of this.hashes.slice(0, -CACHE_SIZE)) this.#models.delete(oldest);
  }
}
