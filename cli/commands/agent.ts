import { Option } from "commander";
import { optionsSchema } from "../../core/config/options.ts";
import { InputError } from "../../core/errors.ts";
import { listen, type ListenAddress } from "../../server/listen.ts";
import type { AgentOptions } from "../../service/agent.ts";
import type { CommandSpec } from "../command.ts";
import { collect, parseIp, parseListenAddress } from "../flags/parsers.ts";
import { say } from "../output/terminal.ts";
import { interruptSignal } from "./interrupt.ts";

interface AgentFlags extends Omit<AgentOptions, "listen" | "labels" | "notify" | "onReady" | "signal"> {
  listen?: ListenAddress;
  tlsCert?: string;
  tlsKey?: string;
  label?: string[];
}

/** `godwit agent`. */
export const agentCommand: CommandSpec<AgentFlags> = {
  usage: "agent",
  summary: "fetch for crawls that run on other machines",
  examples: [
    "agent --listen 0.0.0.0:7701 --label eu    # needs GODWIT_TOKEN",
    "agent --nats nats://queue.example.org:4222",
  ],
  dirHelp: null,
  declare(command) {
    const { natsCreds, natsCa, natsCert, natsKey } = optionsSchema.shape;
    command
      .addOption(
        new Option("--listen <HOST:PORT>", "take work over HTTP").argParser(parseListenAddress).conflicts("nats"),
      )
      .option("--tls-cert <FILE>", "with --tls-key, listen for HTTPS")
      .option("--tls-key <FILE>", "the key of --tls-cert")
      .option("--nats <URL>", "take work through a NATS JetStream server, or any of several; repeatable", collect)
      .option("--nats-creds <FILE>", natsCreds.description)
      .option("--nats-ca <FILE>", natsCa.description)
      .option("--nats-cert <FILE>", natsCert.description)
      .option("--nats-key <FILE>", natsKey.description)
      .option("--name <NAME>", "what status calls this agent (default: from the machine's name)")
      .option(
        "--label <LABEL>",
        "a label that --pin can name; repeatable",
        collect,
      )
      .option("--bind <ADDRESS>", "the source address of its page requests", parseIp)
      .option("--browser <PATH>", optionsSchema.shape.browser.description)
      .option("--no-render", "take no pages that need a browser, even if there is one")
      .option("--allow-private", "let crawls reach loopback and private addresses through this agent");
  },
  async run(_, { listen: address, tlsCert, tlsKey, label, ...options }) {
    if (address && !tlsCert !== !tlsKey) throw new InputError("--tls-cert and --tls-key go together.");
    const { runAgent } = await import("../../service/agent.ts");
    const tls = address && tlsCert && tlsKey ? await readTls(tlsCert, tlsKey) : undefined;
    using interrupt = interruptSignal();
    await runAgent({
      ...options,
      labels: label,
      listen: address && ((handler) => listen(address, handler, tls)),
      signal: interrupt.signal,
      notify: say,
      onReady: (name, url) => say(`Agent ${name} takes work ${address ? "on" : "through"} ${url}. Ctrl-C stops it.`),
    });
  },
};

async function readTls(certFile: string, keyFile: string): Promise<Deno.TlsCertifiedKeyPem> {
  const { readTextFile } = await import("../../core/input/text_file.ts");
  return { cert: await readTextFile(certFile), key: await readTextFile(keyFile) };
}
