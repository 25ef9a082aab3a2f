import { readdirSync } from "node:fs";
import { extname } from "node:path";
import type { OpenAPIHono } from "@hono/zod-openapi";
import { EXPORT_FORMATS, EXPORT_KINDS } from "../../core/export/kinds.ts";
import { REASONS } from "../../core/fetch_error.ts";

const DASHBOARD = new URL("../dashboard/", import.meta.url);

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
};

/** Adds the dashboard's files. Each gets a route of its own, so no path from a request ever reaches the disk. */
export function addAssetRoutes(app: OpenAPIHono): void {
  function serve(path: string, file: URL): void {
    const headers = { "content-type": TYPES[extname(file.pathname)] };
    app.get(path, async () => new Response(await Deno.readFile(file), { headers }));
  }
  function serveConstants(path: string, constants: object): void {
    const lines = Object.entries(constants).map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`);
    app.get(path, (c) => c.body(lines.join("\n"), 200, { "content-type": TYPES[".js"] }));
  }
  serve("/", new URL("index.html", DASHBOARD));
  for (const found of readdirSync(DASHBOARD, { recursive: true, encoding: "utf8" })) {
    const name = found.replaceAll("\\", "/");
    if (extname(name) in TYPES) serve(`/assets/${name}`, new URL(name, DASHBOARD));
  }
  // These are not in the folder, so the scripts that import them name their types with `@ts-types`.
  serve("/assets/uplot.js", new URL(import.meta.resolve("uplot/dist/uPlot.esm.js")));
  serve("/assets/uplot.css", new URL(import.meta.resolve("uplot/dist/uPlot.min.css")));
  for (const name of ["index.js", "parse.js", "errors.js"]) {
    serve(`/assets/eventsource-parser/${name}`, new URL(name, import.meta.resolve("eventsource-parser")));
  }
  for (const name of ["diff/array.js", "diff/base.js", "util/yield.js"]) {
    serve(`/assets/diff/${name}`, new URL(name, import.meta.resolve("diff")));
  }
  // Its one-file build is a classic script, which sets a global.
  const markdownIt = new URL(import.meta.resolve("markdown-it/dist/markdown-it.min.js"));
  app.get("/assets/markdown-it.js", async (c) => {
    const source = `${await Deno.readTextFile(markdownIt)}\nexport default globalThis.markdownit;`;
    return c.body(source, 200, { "content-type": TYPES[".js"] });
  });
  serve("/assets/read_quantity.js", new URL("../../core/config/read_quantity.js", import.meta.url));
  serveConstants("/assets/reasons.js", { REASONS });
  serveConstants("/assets/export_kinds.js", { EXPORT_FORMATS, EXPORT_KINDS });
}
