import type { EchoTable } from "../store/echoes.ts";
import { urlPattern } from "../url/traps.ts";

/** After so many pages in a row that say nothing new, a family of URLs counts as a trap. */
const ECHO_LIMIT = 50;

/** Finds endless families of pages by what they say, where the shape of their URLs gives nothing away. */
export class TrapWatch {
  constructor(private readonly echoes: EchoTable) {}

  /** Takes in a fetched page. If it lies in a trap, returns a test for the links that lead further in. */
  observe(url: string, gist: number): ((target: string) => boolean) | undefined {
    const pattern = urlPattern(url);
    if (this.echoes.addGist(gist)) {
      this.echoes.reset(pattern);
      return undefined;
    }
    if (this.echoes.raise(pattern) < ECHO_LIMIT) return undefined;
    return (target) => this.echoes.count(urlPattern(target)) >= ECHO_LIMIT;
  }
}
