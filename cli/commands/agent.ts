import { isIP } from "node:net";
import { InvalidArgumentError, Option } from "commander";
import { optionsSchema } from "../../core/config/options.ts";
import type { CommandSpec } from "../command.ts";
import { parseListenAddress } from "../flags/parsers.ts";
import type { AgentFlags } from "../../service/agent.ts";

export const agentCommand: CommandSpec<AgentFlags> = {
  usage: "agent",
  summary: "fetch for crawls that run on other machines",
  examples: [
    "agent --listen 0.0.0.0:7701 --label eu    # needs GODWIT_TOKEN",
    "agent --nats nats://queue.example.org:4222",
  ],
  declare(command) {
    const { natsCreds, natsCa, natsCert, natsKey } = optionsSchema.shape;
    command
      .addOption(
        new Option("--listen <HOST:PORT>", "take work over HTTP").argParser(parseListenAddress).conflicts("nats"),
      )
      .option("--tls-cert <FILE>", "with --tls-key, listen for HTTPS")
      .option("--tls-key <FILE>", "the key of --tls-cert")
      .option("--nats <URL>", "take work through a NATS JetStream server")
      .option("--nats-creds <FILE>", natsCreds.description)
      .option("--nats-ca <FILE>", natsCa.description)
      .option("--nats-cert <FILE>", natsCert.description)
      .option("--nats-key <FILE>", natsKey.description)
      .option("--name <NAME>", "what status calls this agent (default: from the machine's name)")
      .option(
        "--label <LABEL>",
        "a label that --pin can name; repeatable",
        (label, all: string[] = []) => [...all, label],
      )
      .option("--bind <ADDRESS>", "the source address of its page requests", parseIp)
      .option("--allow-private", "let crawls reach loopback and private addresses through this agent");
  },
  run: async (_, flags) => (await import("../../service/agent.ts")).runAgent(flags),
};

function parseIp(text: string): string {
  if (!isIP(text)) throw new InvalidArgumentError("Expected an IP address.");
  return text;
}
