import { type ConnectionOptions, credsAuthenticator } from "@nats-io/transport-node";
import { InputError, messageOf } from "../../core/errors.ts";
import type { ConnectionProblem } from "./transport.ts";

/** How to reach a NATS server. All but the URL are paths. */
export interface NatsAccess {
  /** May hold `user:password@` or `token@`. With `tls://`, TLS is required. */
  nats: string;
  natsCreds?: string;
  natsCa?: string;
  natsCert?: string;
  natsKey?: string;
}

/** The NATS client's options. Throws an `InputError` if a file that `access` names cannot be read. */
export function connectionOptions({ nats, natsCreds, natsCa, natsCert, natsKey }: NatsAccess): ConnectionOptions {
  if (!natsCert !== !natsKey) throw new InputError("--nats-cert and --nats-key go together.");
  const { protocol, host, username, password } = new URL(nats);
  const [user, pass] = [username, password].map(decodeURIComponent);
  const tls = { ca: read("--nats-ca", natsCa), cert: read("--nats-cert", natsCert), key: read("--nats-key", natsKey) };
  const creds = read("--nats-creds", natsCreds);
  return {
    servers: host,
    name: "godwit",
    ...pass ? { user, pass } : user ? { token: user } : {},
    ...creds && { authenticator: credsAuthenticator(new TextEncoder().encode(creds)) },
    ...(protocol === "tls:" || natsCa || natsCert) && { tls },
    // The transport reconnects by itself, since a server that restarts may also have lost the stream.
    reconnect: false,
    timeout: 5000,
    pingInterval: 5000,
  };
}

/** The URL without credentials, for messages. */
export function withoutCredentials(url: string): string {
  const { protocol, host } = new URL(url);
  return `${protocol}//${host}`;
}

/** Describes a connection error, and says whether it is permanent. */
export function problemOf(error: unknown): ConnectionProblem {
  const message = messageOf(error);
  if (/authorization|authentication|permissions/i.test(message)) {
    return { detail: `it refuses the credentials (${message})`, permanent: true };
  }
  if (/jetstream.*not enabled/i.test(message)) {
    return { detail: "it runs without JetStream; start it with -js", permanent: true };
  }
  return { detail: message || "the connection failed", permanent: /certificate|issuer|\btls\b/i.test(message) };
}

function read(flag: string, path: string | undefined): string | undefined {
  try {
    return path && Deno.readTextFileSync(path);
  } catch (error) {
    throw new InputError(`${flag}: cannot read ${path}: ${messageOf(error).replace(/ \(os error.*/, "")}.`);
  }
}
