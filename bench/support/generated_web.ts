// A web of any size that is generated page by page as it is asked for, and so takes no memory.
import { seededRandom } from "../../ml/math/random.ts";

/** The topic of a fifth of the pages. */
export const TOPIC = "bird migration";

/** The size of a generated web. */
export interface WebShape {
  hosts: number;
  pages: number;
  /** About how long a page is. */
  pageBytes: number;
}

const TOPIC_WORDS = "bird birds migration migrating flock wintering flyway breeding wader stopover wing".split(" ");
const SYLLABLES = "ba ko li mu ne ra so ti vu we da fe go hi ju ka lo mi nu pa".split(" ");
const VOCABULARY = 50_000;
/** Drawing evenly from these gives words with the frequencies of Zipf's law. */
const WORDS = Array.from({ length: 1 << 17 }, (_, index) => {
  const rank = Math.floor(VOCABULARY ** (index / (1 << 17)));
  return [...(rank + 19).toString(20)].map((digit) => SYLLABLES[parseInt(digit, 20)]).join("");
});
/** Besides these, a page links to the ones that only it leads to. */
const RANDOM_LINKS = 6;
const CHILDREN = 4;
const WORDS_PER_PARAGRAPH = 16;

/** Page `id` lies on host `id % hosts`, and every page can be reached from the first of its host. */
export function generatedPage(id: number, { hosts, pages, pageBytes }: WebShape, origins: string[]): string {
  const random = seededRandom(id);
  const below = (limit: number): number => Math.floor(random() * limit);
  const isOnTopic = (page: number): boolean => Math.floor(page / hosts + page) % 5 === 0;
  function words(count: number, page: number = id): string {
    let text = "";
    for (let i = 0, topical = isOnTopic(page) ? 0.15 : 0; i < count; i++) {
      const list = topical && random() < topical ? TOPIC_WORDS : WORDS;
      text += `${list[below(list.length)]} `;
    }
    return text;
  }

  const host = id % hosts;
  const place = Math.floor(id / hosts);
  const links = [
    ...Array.from({ length: CHILDREN }, (_, child) => (CHILDREN * place + child + 1) * hosts + host),
    ...Array.from({ length: RANDOM_LINKS }, (_, i) => i < 2 ? below(pages) : below(pages / hosts) * hosts + host),
  ].filter((to) => to < pages).map((to) => `<a href="${origins[to % hosts]}/page/${to}">${words(3, to)}</a>`);
  const title = words(5);
  let body = "";
  while (links.length || body.length < pageBytes) {
    body += `<p>${words(WORDS_PER_PARAGRAPH / 2)} ${links.splice(0, 2).join(", ")} ${
      words(WORDS_PER_PARAGRAPH / 2)
    }.</p>\n`;
  }
  return `<!doctype html><html lang="en"><title>${title}</title><main><h1>${title}</h1>\n${body}</main></html>`;
}

/** A generated web that is being served. Disposing of it stops its servers. */
export interface ServedWeb extends AsyncDisposable {
  /** The first page of each host. */
  seeds: string[];
  /** Called for every request. A page has its id, and robots.txt or a sitemap has none. */
  onRequest?(host: number, page: number | undefined): void;
}

/** Serves each host on a loopback port of its own. */
export function serveGeneratedWeb(shape: WebShape, latencyMs: (host: number) => number = () => 0): ServedWeb {
  async function answer(host: number, { url }: Request): Promise<Response> {
    const id = /\/page\/(\d+)$/.exec(url)?.[1];
    const wait = latencyMs(host);
    web.onRequest?.(host, id === undefined ? id : Number(id));
    if (wait) await new Promise((resolve) => setTimeout(resolve, wait));
    if (id === undefined) return new Response(null, { status: 404 });
    return new Response(generatedPage(Number(id), shape, origins), { headers: { "content-type": "text/html" } });
  }

  const servers = Array.from(
    { length: shape.hosts },
    (_, host) => Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => answer(host, request)),
  );
  const origins = servers.map(({ addr }) => `http://127.0.0.1:${addr.port}`);
  const web: ServedWeb = {
    seeds: origins.map((origin, host) => `${origin}/page/${host}`),
    [Symbol.asyncDispose]: async () => void await Promise.all(servers.map((server) => server.shutdown())),
  };
  return web;
}
