import type { SearchResult } from "../../core/store/search.ts";
import { printable, styled } from "./terminal.ts";

/** A search result, with its matches highlighted. */
export function describeSearchResult({ url, title, snippet, highlights }: SearchResult): string {
  let marked = "";
  let end = 0;
  for (const [from, to] of highlights) {
    marked += printable(snippet.slice(end, from)) + styled("yellow", printable(snippet.slice(from, to)));
    end = to;
  }
  return `${styled("bold", printable(title || "(no title)"))}\n${styled("cyan", printable(url))}\n` +
    `${marked}${printable(snippet.slice(end))}\n`;
}
