import { queryString } from "./routes.js";
import { forgetToken, getToken } from "./token.js";

/** @import { Crawl, Records } from "./types.ts" */
/** @import { Query } from "./routes.js" */

/** @typedef {{ field: string, detail: string }} FieldError */

/** The server refused a request, or could not be reached. */
export class ApiError extends Error {
  /** @param {{ status?: number, detail: string, errors?: FieldError[] }} problem */
  constructor({ status, detail, errors = [] }) {
    super(detail);
    this.status = status;
    this.fieldErrors = errors;
  }
}

/**
 * Resolves to a successful response. Paths are relative, so the dashboard also works under a proxy's prefix.
 * @param {string} path
 * @param {{ method?: string, query?: Query, body?: object, signal?: AbortSignal }} [options]
 */
export async function request(path, { method = "GET", query = {}, body, signal } = {}) {
  const token = getToken();
  if (!token) throw new ApiError({ status: 401, detail: "You are signed out." });
  const response = await fetch(`api/${path}${queryString(query)}`, {
    method,
    signal,
    headers: { authorization: `Bearer ${token}`, ...body && { "content-type": "application/json" } },
    body: body && JSON.stringify(body),
  }).catch(() => Promise.reject(new ApiError({ detail: "The server cannot be reached." })));
  if (response.ok) return response;
  const { status } = response;
  if (status === 401) forgetToken(token);
  throw new ApiError(await response.json().catch(() => ({ status, detail: `The server answered ${status}.` })));
}

/**
 * The API path of a crawl, or of one of its routes.
 * @param {string} id
 * @param {string} [part]
 */
export function crawlPath(id, part) {
  return `crawls/${encodeURIComponent(id)}${part ? `/${part}` : ""}`;
}

/**
 * Reads some of a crawl's records.
 * @template {keyof Records} Part
 * @param {string} id
 * @param {Part} part
 * @param {Query} [query]
 * @returns {Promise<Records[Part]>}
 */
export async function read(id, part, query) {
  return (await request(crawlPath(id, part), { query })).json();
}

/**
 * Posts to a route that answers with a crawl.
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<Crawl>}
 */
export async function post(path, body = {}) {
  return (await request(path, { method: "POST", body })).json();
}
