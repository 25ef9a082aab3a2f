import type { OpenAPIHono } from "@hono/zod-openapi";
import { etag } from "hono/etag";
import { z } from "zod";
import type { CrawlManager } from "../../service/manager/crawl_manager.ts";
import { feedQuery } from "../../service/schemas/requests.ts";
import { Problem } from "../problem.ts";
import { idSchema, jsonResponse, PROBLEMS, textResponse } from "./openapi.ts";

const ATOM_TYPE = "application/atom+xml";

const addressSchema = z.object({
  url: z.string().describe("under the host that this request named"),
  path: z.string().describe("the same, relative to the server's root, for use behind a proxy"),
}).meta({ id: "FeedAddress" });

/** Adds a crawl's Atom feed, and the routes that open and close it. A feed reader can send no token, only a URL. */
export function addFeedRoutes(app: OpenAPIHono, crawls: CrawlManager): void {
  app.openAPIRegistry.registerComponent("securitySchemes", "feedKey", { type: "apiKey", in: "query", name: "key" });

  app.openapi({
    method: "post",
    path: "/api/crawls/{id}/feed",
    operationId: "openFeed",
    summary: "Get the address of a crawl's feed, which is the same until the feed is closed",
    request: { params: idSchema },
    responses: { 200: jsonResponse("the address, whose key reads this feed only", addressSchema), ...PROBLEMS },
  }, (c) => {
    const { id } = c.req.valid("param");
    const path = `feeds/${encodeURIComponent(id)}?key=${crawls.feedKeys.obtain(id)}`;
    return c.json({ url: new URL(`/${path}`, c.req.url).href, path }, 200);
  });

  app.openapi({
    method: "delete",
    path: "/api/crawls/{id}/feed",
    operationId: "closeFeed",
    summary: "Close a crawl's feed, so that its address stops working",
    request: { params: idSchema },
    responses: { 204: { description: "it is closed" }, ...PROBLEMS },
  }, (c) => {
    crawls.feedKeys.revoke(c.req.valid("param").id);
    return c.body(null, 204);
  });

  app.use("/feeds/:id", ({ req }, next) => {
    if (crawls.feedKeys.accepts(req.param("id")!, req.query("key") ?? "")) return next();
    throw new Problem(401, "A feed needs its key. POST /api/crawls/{id}/feed gives the whole address.");
  }, etag());

  app.openapi({
    method: "get",
    path: "/feeds/{id}",
    operationId: "getFeed",
    summary: "Read a crawl's newest changes as an Atom feed",
    security: [{ feedKey: [] }],
    request: { params: idSchema, query: feedQuery },
    responses: {
      200: textResponse("the feed, with an ETag", ATOM_TYPE),
      304: { description: "it still has the ETag in If-None-Match" },
      ...PROBLEMS,
    },
  }, async ({ req }) => {
    // A relative link stays right behind a proxy.
    const request = { ...req.valid("query"), selfUrl: `?${new URL(req.url).searchParams}` };
    const feed = await crawls.records(req.valid("param").id, req.raw.signal)("feed", request);
    return new Response(feed, { headers: { "content-type": `${ATOM_TYPE}; charset=utf-8` } });
  });
}
