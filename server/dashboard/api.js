import { queryString } from "./routes.js";
import { getToken } from "./token.js";

/** What the server refused, or that it could not be reached. `faults` name fields. */
class ApiError extends Error {
  constructor({ status, detail, errors = [] }) {
    super(detail);
    this.status = status;
    this.faults = errors;
  }
}

/** Resolves to a successful response. Paths are relative, so the dashboard also works under a proxy's prefix. */
export async function request(path, { method = "GET", query = {}, body, signal } = {}) {
  const response = await fetch(`api/${path}${queryString(query)}`, {
    method,
    signal,
    headers: { authorization: `Bearer ${getToken()}`, ...body && { "content-type": "application/json" } },
    body: body && JSON.stringify(body),
  }).catch(() => Promise.reject(new ApiError({ detail: "The server cannot be reached." })));
  if (response.ok) return response;
  const { status } = response;
  throw new ApiError(await response.json().catch(() => ({ status, detail: `The server answered ${status}.` })));
}

export function crawlPath(id, part) {
  return `crawls/${encodeURIComponent(id)}${part ? `/${part}` : ""}`;
}

export async function read(id, part, query) {
  return (await request(crawlPath(id, part), { query })).json();
}

export async function post(path, body = {}) {
  return (await request(path, { method: "POST", body })).json();
}
