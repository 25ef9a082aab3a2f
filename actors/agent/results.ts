import { readResults } from "../../core/results/read_results.ts";
import type { Question, ResultPage } from "../../core/results/result_page.ts";
import type { Parsed } from "./parse.ts";
import type { ScoreContext } from "./score.ts";

/** Reads the answer to a query, and scores each row by its title and snippet. */
export async function scoredResults(
  { url, response: { headers, body }, page }: Parsed,
  { item, ...question }: Question & { item?: string },
  { rules: { robotsTags }, relevanceModel }: ScoreContext,
): Promise<ResultPage> {
  const results = await readResults({ url, headers, body }, question, { item, robotsTags });
  for (const row of results.lists.flat()) {
    row.nofollow ||= page.nofollow;
    const scores = relevanceModel?.classify({
      url: row.url ?? url,
      title: "",
      description: "",
      text: row.text,
      lang: page.lang,
    }).scores;
    if (scores) row.score = Math.max(...scores);
  }
  return page.nofollow && robotsTags ? { ...results, next: undefined } : results;
}
