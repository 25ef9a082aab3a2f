import { z } from "zod";

/** A page, a site or a form with at least this score belongs to the topic. */
export const ON_TOPIC = 0.5;

const termSchema = z.strictObject({
  term: z.string().trim().min(1),
  weight: z.number().positive().default(1),
  synonyms: z.array(z.string().trim().min(1)).default([]),
});

/** A topic, as plain words or as weighted terms. */
export const topicSchema = z.strictObject({
  name: z.string().trim().min(1),
  /** The topic in plain words; may be empty when there are terms. */
  words: z.string().default(""),
  terms: z.array(termSchema).default([]),
  /** With a limit, a page belongs when its sum of weight × occurrences reaches `limit - tolerance`. */
  limit: z.number().positive().optional(),
  tolerance: z.number().nonnegative().default(0),
});

/** What a crawl looks for. */
export type Topic = z.infer<typeof topicSchema>;

/** Reads `words` or `name=words`. */
export function topicFromText(text: string): Topic {
  const [, name = text, words = text] = /^([^=]*[^=\s])\s*=(.*\S.*)$/s.exec(text) ?? [];
  return { name: name.trim(), words: words.trim(), terms: [], tolerance: 0 };
}

/** Finds a topic by its name, in whatever case a spreadsheet has left it. Gives -1 if there is none. */
export function indexOfTopic(topics: Topic[], name: string): number {
  const exact = topics.findIndex((topic) => topic.name === name);
  return exact >= 0 ? exact : topics.findIndex((topic) => topic.name.toLowerCase() === name.toLowerCase());
}

/** A page to learn from. With no topic names, it is an off-topic page. */
export const exampleSchema = z.strictObject({
  url: z.string(),
  topics: z.array(z.string()).nullable().describe("empty for an off-topic page; null clears an earlier example"),
});

/** A URL with the names of its topics. */
export interface Example {
  url: string;
  topics: string[];
}
