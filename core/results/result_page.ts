import { z } from "zod";

/** The most lists that are taken from one page of results, and the most rows of each. */
export const MAX_LISTS = 6;
/** See `MAX_LISTS`. */
export const MAX_ROWS = 1000;

const rowSchema = z.object({
  /** Absent if the row is the record itself. */
  url: z.string().optional(),
  nofollow: z.boolean().optional(),
  /** Its title and snippet. */
  text: z.string().max(2000),
  /** The relevance model's score for that text, in its best topic. */
  score: z.number().min(0).max(1).optional(),
});

/** Validates a `ResultPage`. */
export const resultPageSchema = z.object({
  /** What may be the list of results, the likeliest first. Only other pages of the form show which are on every page. */
  lists: z.array(z.array(rowSchema).max(MAX_ROWS)).max(MAX_LISTS),
  /** For each list, a hash of its place in the page and its length. A box of changing suggestions keeps both. */
  shapes: z.array(z.number()).max(MAX_LISTS),
  next: z.string().optional(),
  /** The page says that nothing was found. */
  saysEmpty: z.boolean(),
  /** The crawl's `item` selector matches on the page. */
  hasItems: z.boolean(),
});

/** One result of a query. */
export type ResultRow = z.infer<typeof rowSchema>;
/** What an agent reads from the answer to a query. */
export type ResultPage = z.infer<typeof resultPageSchema>;

/** Validates a `Question`. */
export const questionSchema = z.object({
  /** The fields of the form that Godwit fills in, in any query. */
  fieldNames: z.array(z.string()),
  /** What was typed. */
  words: z.string().optional(),
  /** The number of the page in its list, from 1. */
  number: z.int().positive(),
});

/** What an agent must know of a query to read its answer. */
export type Question = z.infer<typeof questionSchema>;
