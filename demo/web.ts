import { setTimeout as sleep } from "node:timers/promises";
import { type DemoPage, demoPages } from "./pages.ts";
import { SITES } from "./sites.ts";
import { BIRD_MIGRATION } from "./subjects.ts";

export { type DemoPage, demoPages };

/** The demo web while it is being served. */
export interface DemoWeb {
  /** The home page of every site. */
  seeds: string[];
  topic: string;
  close(): Promise<void>;
}

const LATENCY_MS = 20;

/** Serves a small generated web. Sites differ by port, since 127.0.0.1 is the only loopback address on macOS. */
export function serveDemoWeb(): Promise<DemoWeb> {
  const pages = new Map<string, DemoPage>();
  const servers = SITES.map(({ port }) =>
    serveOnPortOrFree(port, async (request, { port }) => {
      await sleep(LATENCY_MS);
      return respond(`http://127.0.0.1:${port}`, new URL(request.url).pathname, pages);
    })
  );
  for (const page of demoPages(servers.map(({ addr }) => addr.port))) pages.set(page.url, page);
  return Promise.resolve({
    seeds: [...pages.values()].filter(({ path }) => path === "/").map(({ url }) => url),
    topic: BIRD_MIGRATION.name,
    async close(): Promise<void> {
      await Promise.all(servers.map((server) => server.shutdown()));
    },
  });
}

/** Serves on `port`, or on a free one if that is taken. */
function serveOnPortOrFree(
  port: number,
  handle: (request: Request, address: Deno.NetAddr) => Promise<Response>,
): Deno.HttpServer<Deno.NetAddr> {
  try {
    const server: Deno.HttpServer<Deno.NetAddr> = Deno.serve(
      { hostname: "127.0.0.1", port, onListen() {} },
      (request) => handle(request, server.addr),
    );
    return server;
  } catch (error) {
    if (port === 0) throw error;
    return serveOnPortOrFree(0, handle);
  }
}

function respond(origin: string, path: string, pages: Map<string, DemoPage>): Response {
  const withType = (body: string, type: string): Response => new Response(body, { headers: { "content-type": type } });
  if (path === "/robots.txt") {
    return new Response(`User-agent: *\nDisallow: /private/\nDisallow: /search\n\nSitemap: ${origin}/sitemap.xml\n`);
  }
  if (path === "/sitemap.xml") {
    const indexPages = [...pages.values()].filter(({ url }) => url.startsWith(`${origin}/`) && url.endsWith("/"));
    const entries = indexPages.map(({ url }) => `<url><loc>${url}</loc></url>`).join("\n");
    return withType(
      `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n${entries}\n</urlset>\n`,
      "text/xml",
    );
  }
  if (path === "/welcome") return Response.redirect(`${origin}/about`, 301);
  const page = pages.get(origin + path);
  return page ? withType(page.html, "text/html; charset=utf-8") : new Response("Not found\n", { status: 404 });
}
