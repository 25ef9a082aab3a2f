import { MCP_PACKAGES } from "../../core/packages/groups.ts";
import { ensurePackages } from "../../core/packages/install.ts";
import { type CommandSpec, DEFAULT_DIR } from "../command.ts";
import { say } from "../output/terminal.ts";
import { interruptSignal } from "./interrupt.ts";

/** `godwit mcp`. */
export const mcpCommand: CommandSpec<{ allowPrivate?: boolean }> = {
  usage: "mcp",
  summary: "let an assistant crawl, search and read: a Model Context Protocol server for the crawls under --dir",
  examples: ["mcp --dir ~/crawls"],
  dirHelp: "the folder that holds the crawls",
  declare(command) {
    command.option("--allow-private", "let the assistant name loopback and private addresses");
  },
  async run(_, { dir = DEFAULT_DIR, allowPrivate = false }) {
    using interrupt = interruptSignal();
    await ensurePackages(MCP_PACKAGES, { notify: say, signal: interrupt.signal });
    const [{ serveMcpOnStdio }, { CrawlManager }] = await Promise.all([
      import("../../server/mcp/stdio.ts"),
      import("../../service/manager/crawl_manager.ts"),
    ]);
    await using crawls = CrawlManager.share(dir, { allowPrivate, log: say });
    if (Deno.stdin.isTerminal()) say("Waiting for an MCP client on standard input. Put this command in its settings.");
    await serveMcpOnStdio(crawls, say, interrupt.signal);
    await crawls.pauseAll();
  },
};
