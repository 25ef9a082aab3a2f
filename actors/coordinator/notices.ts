import type { Link } from "../../core/html/page.ts";

const MOST_OF_A_KIND = 5;

/** Tells the user of what needs attention, without flooding them when there are a thousand seeds. */
export class Notices {
  readonly #counts = new Map<string, number>();

  constructor(private readonly notify: (message: string) => void) {}

  say(kind: string, message: string): void {
    const count = (this.#counts.get(kind) ?? 0) + 1;
    this.#counts.set(kind, count);
    if (count <= MOST_OF_A_KIND) {
      this.notify(message + (count < MOST_OF_A_KIND ? "" : " (No more of these are shown.)"));
    }
  }

  deadEndSeed(url: string, links: Link[], inScope: (url: string) => boolean): void {
    const why = !links.length
      ? "has no links. If a script builds the page, Godwit cannot see them: try the site's sitemap as a seed"
      : links.every((link) => link.nofollow)
      ? "has only nofollow links. --no-robots-tags follows them"
      : links.some((link) => inScope(link.url))
      ? "has no link that the crawl may follow. Check --include and --exclude"
      : "has only links to other sites. --scope web follows them";
    this.say("dead end", `The seed ${url} ${why}.`);
  }
}
