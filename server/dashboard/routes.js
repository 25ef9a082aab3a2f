// Where the user is stands in the fragment: #/new, or #/crawls/ID/TAB?QUERY.

export const NEW_CRAWL = "#/new";

export function crawlLink(id, tab = "overview", query = {}) {
  return `#/crawls/${encodeURIComponent(id)}/${tab}${queryString(query)}`;
}

export function currentRoute() {
  const [, id, tab, query] = /^#\/crawls\/([^/]+)\/(\w+)(?:\?(.*))?$/.exec(location.hash) ?? [];
  try {
    return { id: id && decodeURIComponent(id), tab, query: Object.fromEntries(new URLSearchParams(query)) };
  } catch {
    return {};
  }
}

/** Leaves out what is undefined or empty. */
export function queryString(query) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== "");
  return given.length ? `?${new URLSearchParams(given)}` : "";
}
