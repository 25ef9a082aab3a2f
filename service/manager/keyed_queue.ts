/** Runs the work on one key in order of arrival, so that a pause never meets a start that is half done. */
export class KeyedQueue {
  readonly #last = new Map<string, Promise<unknown>>();

  run<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
    const result = Promise.resolve(this.#last.get(key)).then(work);
    const done: Promise<unknown> = result.catch(() => {}).then(() =>
      this.#last.get(key) === done && this.#last.delete(key)
    );
    this.#last.set(key, done);
    return result;
  }

  /** Resolves once all the work that has arrived so far is over. */
  settled(): Promise<unknown> {
    return Promise.all(this.#last.values());
  }
}
