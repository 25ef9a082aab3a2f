import type { SearchResult } from "../../service/search/search.ts";
import { printable, styled } from "./terminal.ts";

/** A search result, with its matches highlighted. */
export function describeSearchResult({ url, title, snippet, highlights, headings = [] }: SearchResult): string {
  let marked = "";
  let end = 0;
  for (const [from, to] of highlights) {
    marked += printable(snippet.slice(end, from)) + styled("yellow", printable(snippet.slice(from, to)));
    end = to;
  }
  const place = [title || "(no title)", ...headings.filter((heading) => heading !== title)].join(" › ");
  return `${styled("bold", printable(place))}\n${styled("cyan", printable(url))}\n` +
    `${marked}${printable(snippet.slice(end))}\n`;
}
