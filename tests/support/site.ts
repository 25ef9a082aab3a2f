// Small sites on loopback, for tests that crawl.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";

/** Words that are the same for one seed, and unlike those for any other. */
export function prose(seed) {
  const letters = createHash("sha512").update(seed).digest("base64").toLowerCase().replace(/[^a-z]/g, "");
  return `${letters.match(/.{4}/g).join(" ")}.`;
}

/** An article. A link is an href, or a whole element. */
export function page(title, { links = [], text = "", head = "" } = {}) {
  const items = links.map((link) => `<li>${link.startsWith("<") ? link : `<a href="${link}">More</a>`}</li>`);
  return `<!doctype html><html lang="en"><head><title>${title}</title>${head}</head><body>
    <main><p>${prose(title)} ${text}</p><p>${prose(`${title}!`)}</p></main><nav><ul>${items.join("")}</ul></nav>`;
}

/** A page that says only `words`. */
export const notice = (title, words, head = "") =>
  `<!doctype html><head><title>${title}</title>${head}</head><nav><a href="/">Home</a></nav>
    <main><h1>${title}</h1><p>${words}</p></main>`;
export const PASSWORD_FORM = '<form method="post"><input name="user"><input type="password" name="secret"></form>';

export const redirect = (location, headers = {}) => ({ status: 302, headers: { location, ...headers } });
export const plain = (body, type = "text/plain") => ({ headers: { "content-type": type }, body });
export const numbered = (prefix, count) => Array.from({ length: count }, (_, index) => `${prefix}${index + 1}`);
/** A home page and the articles that it links. */
export const fan = (paths) => ({ "/": paths, ...Object.fromEntries(paths.map((path) => [path, []])) });

/**
 * Serves `routes`: path (or "*") → reply. A reply is a list of links, HTML, `{ status, headers, body }`, or a function
 * of the request that gives one of these. A function that gives nothing leaves the request hanging.
 */
export async function serveSite(routes) {
  const server = createServer(async (request, response) => {
    const hit = { path: request.url, headers: request.headers, at: performance.now() };
    site.hits.push(hit);
    let reply = site.routes[hit.path] ?? site.routes["*"] ?? { status: 404 };
    if (typeof reply === "function") reply = await reply({ ...hit, count: site.count(hit.path), request, response });
    if (Array.isArray(reply)) reply = page(`Page ${hit.path}`, { links: reply });
    if (typeof reply === "string") reply = plain(reply, "text/html; charset=utf-8");
    if (reply) response.writeHead(reply.status ?? 200, reply.headers).end(reply.body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${server.address().port}`;
  const origin = `http://${host}`;
  const site = {
    host,
    origin,
    home: `${origin}/`,
    routes,
    hits: [],
    count: (path) => site.hits.filter((hit) => hit.path === path).length,
    /** The paths requested so far, without the files that describe a site. */
    asked: () =>
      site.hits.map((hit) => hit.path).filter((path) =>
        !/^\/(robots\.txt|sitemap|llms\.txt|\.well-known\/tdmrep)/.test(path)
      ),
    async [Symbol.asyncDispose]() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
  return site;
}
