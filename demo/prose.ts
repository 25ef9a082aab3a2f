import { COMMON_LISTS, type Subject } from "./subjects.ts";

/** Writes varied sentences from a subject's templates. The same seed gives the same text. */
export class Writer {
  #state: number;

  constructor(seed: number) {
    this.#state = seed;
  }

  pick<T>(items: readonly T[]): T {
    // Park and Miller's minimal standard generator.
    this.#state = this.#state * 48271 % 2147483647;
    return items[this.#state % items.length];
  }

  /** Up to `count` different items, in random order. */
  sample<T>(items: readonly T[], count: number): T[] {
    const chosen = new Set<T>();
    while (chosen.size < Math.min(count, items.length)) chosen.add(this.pick(items));
    return [...chosen];
  }

  /** Fills in a template, and uses no word of a list twice. */
  fill(template: string, subject: Subject, focus: string): string {
    const lists: Record<string, string[]> = { ...COMMON_LISTS, ...subject.lists, focuses: subject.focuses };
    const used = new Set([focus]);
    return template.replace(/\[(.*?)\]|\{(\w+)\}/g, (_, wordings?: string, list?: string) => {
      if (wordings) return this.pick(wordings.split("|"));
      const word = list === "focus" ? focus : this.pick(lists[list!].filter((candidate) => !used.has(candidate)));
      used.add(word);
      return word;
    });
  }

  /** `count` sentences, each from another template. */
  sentences(subject: Subject, focus: string, count: number): string[] {
    return this.sample(subject.sentences, count).map((template) => this.fill(template, subject, focus));
  }
}
