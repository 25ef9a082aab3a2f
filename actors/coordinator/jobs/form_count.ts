import type { Store } from "../../../core/store/store.ts";
import { now } from "../../../core/util/clock.ts";
import type { Job } from "./job.ts";

const LEAST_REST_MS = 1000;
/** Resting this many times as long as a count took keeps it to a hundredth of the coordinator's time. */
const REST_FACTOR = 100;

/**
 * Stores the size of the directory of forms for `status`. No running count could, since any page's new score may take
 * its whole site on or off topic.
 */
export class FormCountJob implements Job {
  #dueAt = now() + LEAST_REST_MS;

  constructor(private readonly store: Pick<Store, "settings" | "corpus">) {}

  run(): boolean {
    if (now() >= this.#dueAt) this.#count();
    return true;
  }

  end(): void {
    this.#count();
  }

  #count(): void {
    const startedAt = now();
    this.store.settings.set("directorySize", this.store.corpus.directorySize());
    this.#dueAt = now() + Math.max(LEAST_REST_MS, REST_FACTOR * (now() - startedAt));
  }
}
