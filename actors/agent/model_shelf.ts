import { unpack } from "../../core/packing.ts";
import type { Judge } from "../../ml/contracts.ts";
import { loadJudge } from "../../ml/judge.ts";

const SHELF_SIZE = 16;
const MAX_JUDGE_BYTES = 16 * 1024 * 1024;

/** The models that an agent has, by hash. */
export class ModelShelf {
  readonly #judges = new Map<string, Judge>();

  get hashes(): string[] {
    return [...this.#judges.keys()];
  }

  get(hash: string): Judge | undefined {
    return this.#judges.get(hash);
  }

  /** The model may also stand in for an older one, which the coordinator no longer has. */
  put(hash: string, packed: Uint8Array, standsFor: string = hash): void {
    const judge = this.#judges.get(hash) ?? loadJudge(unpack(packed, MAX_JUDGE_BYTES));
    this.#judges.set(standsFor, judge).set(hash, judge);
    for (const oldest of this.hashes.slice(0, -SHELF_SIZE)) this.#judges.delete(oldest);
  }
}
