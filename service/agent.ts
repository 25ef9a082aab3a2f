import { FrontierAgent } from "../actors/agent/agent.ts";
import { exchangeHandler } from "../actors/transports/http_exchange.ts";
import { HttpServerTransport } from "../actors/transports/http_server.ts";
import type { NatsAccess } from "../actors/transports/nats_connection.ts";
import type { ConnectionProblem, Transport } from "../actors/transports/transport.ts";
import { InputError, JobError, messageOf } from "../core/errors.ts";
import { createSocketFetcher } from "../core/http/socket_fetcher.ts";
import { readTextFile } from "../core/input/text_file.ts";
import { optionsSchema } from "../core/config/options.ts";
import { requireToken } from "../core/config/token.ts";
import { onInterrupt } from "../cli/commands/exit.ts";
import { listen, type ListenAddress } from "../cli/flags/parsers.ts";
import { say } from "../cli/output/terminal.ts";

export interface AgentFlags extends Partial<NatsAccess> {
  listen?: ListenAddress;
  tlsCert?: string;
  tlsKey?: string;
  name?: string;
  label?: string[];
  bind?: string;
  allowPrivate?: boolean;
}

interface Post {
  transport: Transport;
  /** Where it takes work, as shown to the user. */
  place: string;
  /** Tells it from other agents on this machine. */
  suffix: string;
}

/** Runs a remote agent until it is asked to stop. */
export async function runAgent(flags: AgentFlags): Promise<void> {
  const { label: labels = [], bind, allowPrivate = false } = flags;
  const ended = Promise.withResolvers<void>();
  if (bind) checkOwnAddress(bind);
  const { transport, place, suffix } = flags.listen ? await overHttp(flags.listen, flags) : await overNats(flags);
  const name = flags.name ?? `${Deno.hostname()}${suffix}`;
  let lastProblem: string | undefined;
  let hasWorked = false;
  const agent = new FrontierAgent(transport, {
    ...{ name, labels, allowPrivate, kind: "remote", fetcher: createSocketFetcher({ bind }) },
    onError: (error) => say(`warning: ${messageOf(error)}`),
    onCrawl(crawl: string): void {
      [lastProblem, hasWorked] = [undefined, true];
      say(`Working for crawl ${crawl}.`);
    },
    onProblem({ detail, lasting }: ConnectionProblem): void {
      // Once it has worked, an agent outlasts whatever happens to its server.
      if (lasting && !hasWorked) return ended.reject(new JobError(`Cannot use ${place}: ${detail}.`));
      if (detail !== lastProblem) say(`warning: Cannot reach ${place}: ${lastProblem = detail}. Trying again.`);
    },
  });
  using _ = onInterrupt(ended.resolve);
  say(`Agent ${name} takes work ${flags.listen ? "on" : "through"} ${place}. Ctrl-C stops it.`);
  await ended.promise.finally(() => agent.close());
}

async function overHttp(address: ListenAddress, { tlsCert, tlsKey }: AgentFlags): Promise<Post> {
  if (!tlsCert !== !tlsKey) throw new InputError("--tls-cert and --tls-key go together.");
  const token = requireToken("An agent that listens");
  const transport = new HttpServerTransport();
  const tls = tlsCert && tlsKey ? { cert: await readTextFile(tlsCert), key: await readTextFile(tlsKey) } : undefined;
  const { url } = listen(address, exchangeHandler(token, transport.exchange), tls);
  return { transport, place: url, suffix: url.slice(url.lastIndexOf(":")) };
}

async function overNats({ nats, ...flags }: AgentFlags): Promise<Post> {
  if (!nats) throw new InputError("An agent needs --listen HOST:PORT or --nats URL.");
  const checked = optionsSchema.shape.nats.safeParse(nats);
  if (!checked.success) throw new InputError(`--nats: ${checked.error.issues[0].message}.`);
  const { NatsTransport } = await import("../actors/transports/nats.ts");
  const { connectionOptions, withoutLogin } = await import("../actors/transports/nats_connection.ts");
  const transport = new NatsTransport(connectionOptions({ ...flags, nats }), "agent");
  return { transport, place: withoutLogin(nats), suffix: `-${Deno.pid}` };
}

function checkOwnAddress(hostname: string): void {
  try {
    Deno.listen({ hostname, port: 0 }).close();
  } catch {
    throw new InputError(`--bind: ${hostname} is not an address of this machine.`);
  }
}
