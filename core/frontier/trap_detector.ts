import type { RepeatTable } from "../store/repeats.ts";
import { urlPattern } from "../url/traps.ts";

/** After so many pages in a row that say nothing new, a family of URLs counts as a trap. */
const REPEAT_LIMIT = 50;

/** Finds endless families of pages by what they say, where the shape of their URLs gives nothing away. */
export class TrapDetector {
  constructor(private readonly repeats: RepeatTable) {}

  /** Takes in a fetched page. If it lies in a trap, returns a test for the links that lead further in. */
  observe(url: string, gist: number): ((target: string) => boolean) | undefined {
    const pattern = urlPattern(url);
    if (this.repeats.addGist(gist)) {
      this.repeats.reset(pattern);
      return undefined;
    }
    if (this.repeats.raise(pattern) < REPEAT_LIMIT) return undefined;
    return (target) => this.repeats.count(urlPattern(target)) >= REPEAT_LIMIT;
  }
}
