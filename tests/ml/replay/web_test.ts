import assert from "node:assert/strict";
import { Web } from "../../../ml/replay/web.ts";
import { page } from "../../support/site.ts";

const response = (path, status, html, headers = { "content-type": "text/html" }) => (
  { url: `http://a.test${path}`, status, headers: Object.entries(headers), body: new TextEncoder().encode(html) }
);

Deno.test("an archive's web has its HTML pages, and only the links that a crawl could follow among them", async () => {
  const links = ["/old", "/new", "/gone", "/loop", "/data", "/outside", '<a href="/shy" rel="nofollow">Shy</a>'];
  const web = await Web.ofWarc([
    response("/", 200, page("Home", { links })),
    response("/old", 301, "", { location: "/new" }),
    response("/loop", 302, "", { location: "/loop" }),
    response("/broken", 302, ""),
    response("/new", 200, page("New", { links: ["/"] }), { "content-type": "text/html", "x-robots-tag": "nofollow" }),
    response("/shy", 200, page("Shy")),
    response("/gone", 404, page("Gone")),
    response("/data", 200, "{}", { "content-type": "application/json" }),
  ]);
  const graph = [...web.pages.values()].map(({ title, links }) => [title, links.map(({ url }) => url)]);
  assert.deepEqual(graph, [["Home", ["http://a.test/new"]], ["New", []], ["Shy", []]]);
});
