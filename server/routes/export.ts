import type { OpenAPIHono } from "@hono/zod-openapi";
import type { CrawlManager } from "../../service/manager/crawl_manager.ts";
import { exportQuery } from "../../service/schemas/requests.ts";
import { idSchema, PROBLEMS, textResponse } from "./openapi.ts";

const TYPES = {
  jsonl: "application/jsonl",
  csv: "text/csv; charset=utf-8",
  parquet: "application/vnd.apache.parquet",
  warc: "application/warc",
  atom: "application/atom+xml; charset=utf-8",
};

/** Adds the route that streams an export. */
export function addExportRoute(app: OpenAPIHono, crawls: CrawlManager): void {
  app.openapi({
    method: "get",
    path: "/api/crawls/{id}/export",
    operationId: "exportCrawl",
    summary: "Stream an export",
    request: { params: idSchema, query: exportQuery },
    responses: { 200: textResponse("the records", ...Object.values(TYPES)), ...PROBLEMS },
  }, async ({ req }) => {
    const request = req.valid("query");
    const { what, format } = request;
    return new Response(await crawls.export(req.valid("param").id, request), {
      headers: { "content-type": TYPES[format], "content-disposition": `attachment; filename="${what}.${format}"` },
    });
  });
}
