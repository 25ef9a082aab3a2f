import { chosenHtml } from "../fields/chosen_text.ts";
import type { Selectors } from "../fields/selectors.ts";
import { markdownText } from "./markdown_text.ts";
import type { ArchivedPage } from "./records.ts";

/** A page's main content as Markdown, without front matter. `selectors` are the crawl's `content` and `ignore`. */
export async function markdownOf({ record, headers, body }: ArchivedPage, selectors?: Selectors): Promise<string> {
  return markdownText(await chosenHtml({ url: record.url, headers, body }, selectors));
}
