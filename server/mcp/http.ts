import { createMcpHandler, localhostAllowedOrigins, originValidationResponse } from "@modelcontextprotocol/server";
import type { CrawlManager } from "../../service/manager/crawl_manager.ts";
import { createMcpServer } from "./server.ts";

/** Answers a request of the Streamable HTTP transport. */
export type McpHandler = (request: Request) => Response | Promise<Response>;

/**
 * The tools over HTTP, without sessions. The caller checks the token. A browser names a page's origin on every POST,
 * so that check also stops DNS rebinding, and Host is left free for a proxy's public name.
 */
export function createMcpHttpHandler(crawls: CrawlManager, log: (message: string) => void): McpHandler {
  const handler = createMcpHandler(() => createMcpServer(crawls, log));
  return (request) => originValidationResponse(request, localhostAllowedOrigins()) ?? handler.fetch(request);
}
