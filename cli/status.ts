import type { Status } from "../core/store/status.ts";
import { type CommandSpec, DEFAULT_DIR } from "./command.ts";
import { bytes, counted, number, speed, table } from "./format.ts";
import { accountOf, whyStopped } from "./summary.ts";
import { print, printable } from "./terminal.ts";

export const statusCommand: CommandSpec<{ json?: boolean }> = {
  usage: "status",
  summary: "show a crawl's counts, hosts and agents, also while it runs",
  examples: ["status", "status --dir birds --json"],
  declare: (command) => void command.option("--json", "print one JSON object"),
  async run(_, { dir = DEFAULT_DIR, json }) {
    const status = await (await import("../core/store/folder.ts")).statusOf(dir);
    const { safeJson } = await import("../core/export/write.ts");
    print(json ? safeJson(status) : printable(describe(dir, status)));
  },
};

function describe(dir: string, status: Status): string {
  const { state, requested, maxPages, strategy, busiestHosts, agents, bytes: { decoded, shipped } } = status;
  const headline = state === "running"
    ? `is running at ${speed(status.pagesPerSecond)}`
    : `has stopped: ${whyStopped(status)}`;
  const listed = (label: string, lines: string[]): [string, string][] => lines.map((line, i) => [i ? "" : label, line]);
  const agentLines = agents.map(({ name, alive, requests, hosts }) =>
    `${name}: ${counted(requests, "request")}${alive ? "" : ", out of reach"}${
      hosts.length ? `, on ${hosts.join(" ")}` : ""
    }`
  );
  return `The crawl in ${dir} ${headline}.\n\n` + table([
    ["Budget", `${number(requested)} of ${counted(maxPages, "page")}, ${strategy}`],
    ...accountOf(status),
    ["Shipped", `${bytes(shipped)} for ${bytes(decoded)} of pages`],
    ...listed("Hosts", busiestHosts.map(({ name, requests }) => `${name}: ${counted(requests, "request")}`)),
    ...listed("Agents", agentLines),
  ]);
}
