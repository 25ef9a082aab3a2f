import type { OpenAPIHono } from "@hono/zod-openapi";
import { z } from "zod";
import { EXPORT_FORMATS, EXPORT_KINDS } from "../../core/export/kinds.ts";
import type { CrawlManager } from "../../service/manager/crawl_manager.ts";
import { exportQuery } from "../../service/schemas/requests.ts";
import { idSchema, jsonResponse, PROBLEMS, textResponse } from "./openapi.ts";

const MEDIA_TYPES = Object.values(EXPORT_FORMATS).map(({ mediaType }) => mediaType);

const countSchema = z.object({
  count: z.int(),
  source: z.string().describe("what is counted: page, also for chunks and the like, rejected, form, change or failure"),
});

/** Adds the routes that stream an export, and that say how much it would hold. */
export function addExportRoute(app: OpenAPIHono, crawls: CrawlManager): void {
  app.openapi({
    method: "get",
    path: "/api/crawls/{id}/export",
    operationId: "exportCrawl",
    summary: "Stream an export",
    request: { params: idSchema, query: exportQuery },
    responses: { 200: textResponse("the records", ...MEDIA_TYPES), ...PROBLEMS },
  }, async ({ req }) => {
    const { id } = req.valid("param");
    const request = req.valid("query");
    const { extension, mediaType } = EXPORT_FORMATS[request.format];
    // A search may be slow, so it runs as a query, which can be stopped.
    const ids = request.search ? await crawls.records(id, req.raw.signal)("exportMatches", request) : undefined;
    const disposition = `attachment; filename="${request.what}.${extension}"`;
    return new Response(await crawls.export(id, { ...request, ids }), {
      headers: { "content-type": mediaType, "content-disposition": disposition },
    });
  });

  app.openapi({
    method: "get",
    path: "/api/crawls/{id}/export/count",
    operationId: "countExport",
    summary: "Check an export's options, and count what it would hold",
    request: { params: idSchema, query: exportQuery },
    responses: { 200: jsonResponse("the count", countSchema), ...PROBLEMS },
  }, async (c) => {
    const { req } = c;
    const request = req.valid("query");
    const count = await crawls.records(req.valid("param").id, req.raw.signal)("exportCount", request);
    return c.json({ count, source: EXPORT_KINDS[request.what].source }, 200);
  });
}
