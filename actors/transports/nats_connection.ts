import type { Consumer, ConsumerMessages } from "@nats-io/jetstream";
import {
  connect,
  type ConnectionOptions,
  credsAuthenticator,
  type NatsConnection,
  PermissionViolationError,
  TimeoutError,
} from "@nats-io/transport-node";
import { natsUrls } from "../../core/config/nats_urls.ts";
import { InputError, messageOf } from "../../core/errors.ts";
import { NOT_TRUSTED, tlsFailureIn } from "../../core/http/failure.ts";
import { addressIn } from "../../core/url/address.ts";
import { loginIn } from "../../core/url/login.ts";
import type { NatsServer } from "./nats_servers.ts";
import type { ConnectionProblem } from "./transport.ts";

/** How to reach NATS. All but the URLs are paths. */
export interface NatsAccess {
  /** URLs, with commas. A `user:password@`, a `token@` or `tls://`, which requires TLS, in one holds for all. */
  nats: string;
  natsCreds?: string;
  natsCa?: string;
  natsCert?: string;
  natsKey?: string;
}

const AGENT_PERMISSIONS = "publish to godwit.>, $JS.API.> and $JS.ACK.>, and subscribe to godwit.fleet and _INBOX.>";

/** The NATS client's options. Throws an `InputError` if a file that `access` names cannot be read. */
export function connectionOptions({ nats, natsCreds, natsCa, natsCert, natsKey }: NatsAccess): ConnectionOptions {
  if (!natsCert !== !natsKey) throw new InputError("--nats-cert and --nats-key go together.");
  const urls = natsUrls(nats).map((url) => new URL(url));
  const [user, pass] = urls.map((url) => loginIn(url)!).find((login) => login.some(Boolean)) ?? [];
  const tls = { ca: read("--nats-ca", natsCa), cert: read("--nats-cert", natsCert), key: read("--nats-key", natsKey) };
  const creds = read("--nats-creds", natsCreds);
  return {
    servers: urls.map(({ host }) => host),
    name: "godwit",
    ...pass ? { user, pass } : user ? { token: user } : {},
    ...creds && { authenticator: credsAuthenticator(new TextEncoder().encode(creds)) },
    ...(urls.some(({ protocol }) => protocol === "tls:") || natsCa || natsCert) && { tls },
    // The transport reconnects by itself, since a server that restarts may also have lost the stream.
    reconnect: false,
    timeout: 5000,
    pingInterval: 5000,
  };
}

/** Connects to one server, whichever `options` name. */
export function connectTo({ host, tlsName }: NatsServer, options: ConnectionOptions): Promise<NatsConnection> {
  // Without `host`, the client checks the certificate of an IP address against the name localhost.
  const tls = {
    ...options.tls,
    host: addressIn(new URL(`nats://${host}`).hostname),
    ...tlsName && { servername: tlsName },
  };
  return connect({ ...options, servers: host, ...(options.tls || tlsName) && { tls } });
}

/** The URLs without credentials, for messages. */
export function withoutCredentials(nats: string): string {
  return natsUrls(nats).map((url) => new URL(url)).map(({ protocol, host }) => `${protocol}//${host}`).join(",");
}

/** Describes a connection error, and says whether it is permanent. `needed` names the permissions. */
export function problemOf(error: unknown, needed: string = AGENT_PERMISSIONS): ConnectionProblem {
  if (error instanceof TimeoutError) return { detail: "it does not answer", permanent: false };
  const message = messageOf(error);
  if (/permissions violation/i.test(message)) {
    return { detail: `${message}; the user must be allowed to ${needed}`, permanent: true };
  }
  if (/authorization|authentication/i.test(message)) {
    return { detail: `it refuses the credentials (${message})`, permanent: true };
  }
  if (/jetstream.*not enabled/i.test(message)) {
    return { detail: "it runs without JetStream; start it with -js", permanent: true };
  }
  if (tlsFailureIn(error) === NOT_TRUSTED) {
    return { detail: `${NOT_TRUSTED}, or give --nats-ca, which replaces all others`, permanent: true };
  }
  return { detail: message || "the connection failed", permanent: /certificate|issuer|\btls\b/i.test(message) };
}

/** The server tells of a forbidden subject apart from the call that used it, and keeps the connection open. */
export async function permissionError(connection: NatsConnection): Promise<Error | void> {
  for await (const status of connection.status()) {
    if (status.type === "error" && status.error instanceof PermissionViolationError) return status.error;
  }
}

/** Rejects when the consumer stops answering, as on a server that has lost its cluster. */
export async function lossOf(consumer: Consumer, messages: ConsumerMessages): Promise<Error | void> {
  for await (const { type } of messages.status()) if (type === "heartbeats_missed") await consumer.info();
  return await messages.closed();
}

function read(flag: string, path: string | undefined): string | undefined {
  try {
    return path && Deno.readTextFileSync(path);
  } catch (error) {
    throw new InputError(`${flag}: cannot read ${path}: ${messageOf(error).replace(/ \(os error.*/, "")}.`);
  }
}
