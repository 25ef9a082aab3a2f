import type { OpenAPIHono } from "@hono/zod-openapi";
import { MCP_PACKAGES } from "../../core/packages/groups.ts";
import { ensurePackages } from "../../core/packages/install.ts";
import type { CrawlManager } from "../../service/manager/crawl_manager.ts";
import type { McpHandler } from "../mcp/http.ts";

/** Adds the Model Context Protocol's endpoint. Its SDK is fetched and loaded at the first request. */
export function addMcpRoute(app: OpenAPIHono, crawls: CrawlManager, log: (message: string) => void): void {
  let loading: Promise<McpHandler> | undefined;

  async function load(): Promise<McpHandler> {
    await ensurePackages(MCP_PACKAGES, { notify: log });
    return (await import("../mcp/http.ts")).createMcpHttpHandler(crawls, log);
  }

  app.all("/mcp", async ({ req }) => {
    const handle = await (loading ??= load().catch((error) => {
      // A download that failed is tried again.
      loading = undefined;
      throw error;
    }));
    return handle(req.raw);
  });
}
