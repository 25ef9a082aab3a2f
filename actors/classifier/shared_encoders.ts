import type { Encoder, LoadedEncoder } from "../../ml/encoder/encoder.ts";

/** Holds one instance of each encoder, for as long as a crawl uses it. Calls must not overlap. */
export class SharedEncoders {
  readonly #byModel = new Map<string, { encoder: LoadedEncoder; crawls: Set<string> }>();

  /** Loads the model, unless another crawl has. */
  async acquire(model: string, crawl: string): Promise<Encoder> {
    const { loadEncoder } = await import("../../ml/encoder/encoder.ts");
    const shared = this.#byModel.get(model) ?? { encoder: await loadEncoder(model), crawls: new Set<string>() };
    this.#byModel.set(model, shared);
    shared.crawls.add(crawl);
    return shared.encoder;
  }

  /** Disposes of the crawl's encoder, unless another crawl uses it. */
  async release(crawl: string): Promise<void> {
    for (const [model, { encoder, crawls }] of this.#byModel) {
      crawls.delete(crawl);
      if (crawls.size) continue;
      this.#byModel.delete(model);
      await encoder[Symbol.asyncDispose]();
    }
  }
}
