// The URL fragment holds the route: #/new, or #/crawls/ID/TAB?QUERY.

/** @typedef {Record<string, string | number | boolean | undefined>} Query */
/** @typedef {{ id: string, tab: string, query: Record<string, string | undefined> }} Route */

/** The link to the form for a new crawl. */
export const NEW_CRAWL = "#/new";

/**
 * The link to a crawl's tab.
 * @param {string} id
 * @param {string} [tab]
 * @param {Query} [query]
 */
export function crawlLink(id, tab = "overview", query = {}) {
  return `#/crawls/${encodeURIComponent(id)}/${tab}${queryString(query)}`;
}

/**
 * The route in the address bar.
 * @returns {Route}
 */
export function currentRoute() {
  const [, id = "", tab = "", query] = /^#\/crawls\/([^/]+)\/(\w+)(?:\?(.*))?$/.exec(location.hash) ?? [];
  try {
    return { id: decodeURIComponent(id), tab, query: Object.fromEntries(new URLSearchParams(query)) };
  } catch {
    return { id: "", tab: "", query: {} };
  }
}

/**
 * A query string with its `?`. It leaves out what is undefined or empty.
 * @param {Query} query
 */
export function queryString(query) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== "");
  return given.length ? `?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}` : "";
}
