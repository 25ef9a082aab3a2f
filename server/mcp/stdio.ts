import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import type { CrawlManager } from "../../service/manager/crawl_manager.ts";
import { createMcpServer } from "./server.ts";

/** Serves the tools on standard input and output, until the client closes either, or `signal` aborts. */
export async function serveMcpOnStdio(
  crawls: CrawlManager,
  log: (message: string) => void,
  signal: AbortSignal,
): Promise<void> {
  if (signal.aborted) return;
  const transport = new StdioServerTransport();
  const onerror = (error: Error): void => log(`warning: ${error.message}`);
  const connection = serveStdio(() => createMcpServer(crawls, log), { transport, onerror });
  await new Promise<unknown>((resolve) => {
    // The SDK has set its own handler, and has no other way to tell of the end.
    const { onclose } = transport;
    transport.onclose = () => resolve(onclose?.());
    signal.addEventListener("abort", resolve);
  });
  await connection.close();
}
