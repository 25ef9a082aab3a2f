// A site whose records stand behind a search form, and are linked from nowhere else.

/** One record. */
export interface SiteRecord {
  title: string;
  /** What a search looks at, besides the title. Its start is the snippet. */
  text: string;
  /** The record's own page. By default its title and text. */
  html?: string;
}

/** How the site searches. */
export interface SearchRules {
  pageSize: number;
  /** The most results of one query. */
  cutOff: number;
  /** Whether records that have the word more often come first. Otherwise they come in a fixed order. */
  isRanked: boolean;
}

const FORM = `<form action="/search"><input type="search" name="q"><button>Search</button></form>`;
const SNIPPET_CHARACTERS = 150;

/** Answers requests for `/`, `/search?q=WORD&page=N` and `/items/N`. `records` may grow meanwhile. */
export function searchSite(
  records: SiteRecord[],
  { pageSize, cutOff, isRanked }: SearchRules,
): (url: URL) => string | undefined {
  const words = new WeakMap<SiteRecord, Map<string, string[]>>();
  function countIn(record: SiteRecord, word: string): number {
    if (!words.has(record)) {
      words.set(record, Map.groupBy(`${record.title} ${record.text}`.toLowerCase().split(/\P{L}+/u), (word) => word));
    }
    return words.get(record)!.get(word)?.length ?? 0;
  }

  function results(query: string, number: number): string {
    const hits = records.map((record, id) => ({ record, id, count: query ? countIn(record, query.toLowerCase()) : 0 }))
      .filter(({ count }) => count).sort((a, b) => isRanked ? b.count - a.count : 0).slice(0, cutOff);
    const rows = hits.slice((number - 1) * pageSize, number * pageSize).map(({ record: { title, text }, id }) =>
      `<div class="hit"><h3><a href="/items/${id}">${title}</a></h3><p>${text.slice(0, SNIPPET_CHARACTERS)}</p></div>`
    );
    const next = hits.length > number * pageSize
      ? `<a href="?q=${encodeURIComponent(query)}&amp;page=${number + 1}">${number + 1}</a>`
      : "";
    return pageOf("Search", `${FORM}<div>${rows.join("") || "No matches."}</div>${next}`);
  }

  return ({ pathname, searchParams }) => {
    if (pathname === "/") {
      return pageOf("The archive", `<p>Notes on places, animals, people, music and war.</p>${FORM}`);
    }
    if (pathname === "/search") return results(searchParams.get("q") ?? "", Number(searchParams.get("page") ?? 1));
    const record = records[Number(/^\/items\/(\d+)$/.exec(pathname)?.[1])];
    return record && (record.html ?? pageOf(record.title, `<p>${record.text}</p>`));
  };
}

function pageOf(title: string, body: string): string {
  return `<!doctype html><html lang="en"><title>${title}</title><main><h1>${title}</h1>${body}</main></html>`;
}
