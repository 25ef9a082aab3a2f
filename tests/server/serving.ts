// Runs `serve` as a real process, and calls it over HTTP.
import assert from "node:assert/strict";
import { until } from "../support/godwit.ts";

export const TOKEN = "a-token-for-tests";

export async function serve(space, flags = ["--allow-private"]) {
  const job = space.start("serve", "--listen", "127.0.0.1:0", "--workers", "1", ...flags);
  await until(() => job.ended || /Dashboard: .*\n/.test(job.stderr));
  assert(!job.ended, job.stderr);
  const [, link, origin, token = TOKEN] = /Dashboard: ((\S+)\/(?:#token=(\S+))?)/.exec(job.stderr);

  const server = {
    job,
    link,
    origin,
    token,
    fetch: (path, { headers, ...init } = {}) =>
      fetch(origin + path, {
        ...init,
        headers: { "authorization": `Bearer ${token}`, "content-type": "application/json", ...headers },
      }),
    /** Resolves to `{ status, headers, body }`. */
    async attempt(method, path, body) {
      const response = await server.fetch(path, { method, body: JSON.stringify(body) });
      const { status, headers } = response;
      const text = await response.text();
      return { status, headers, body: /json$|json;/.test(headers.get("content-type")) ? JSON.parse(text) : text };
    },
    /** The same for a call under /api/crawls that must succeed. Resolves to the body. */
    async call(method, path, body) {
      const answer = await server.attempt(method, `/api/crawls${path}`, body);
      assert(answer.status < 300, JSON.stringify(answer.body));
      return answer.body;
    },
    get: (path) => server.call("GET", path),
    post: (path, body) => server.call("POST", path, body),
    create: async (options) => (await server.post("", { delay: 0, ...options })).id,
    /** Resolves to the crawl, once it no longer runs. */
    async ended(id) {
      await until(async () => (await server.get(`/${id}`)).state !== "running");
      return server.get(`/${id}`);
    },
    crawl: async (options) => server.ended(await server.create(options)),
    /** Resolves to the status and the fields at fault, of a call that must fail. */
    async refusal(method, path, body) {
      const { status, headers, body: problem } = await server.attempt(method, `/api/crawls${path}`, body);
      assert.equal(headers.get("content-type"), "application/problem+json", JSON.stringify(problem));
      assert.equal(problem.status, status);
      return [status, ...(problem.errors ?? []).map(({ field }) => field)];
    },
  };
  return server;
}

/** A route of a test site that answers only once `open` has been called. */
export function heldRoute(reply = []) {
  const { promise, resolve: open } = Promise.withResolvers();
  return { route: () => promise.then(() => reply), open };
}
