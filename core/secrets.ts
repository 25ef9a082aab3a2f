import { Buffer } from "node:buffer";
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Plan } from "./plan.ts";

/** What must never reach the crawl file, a log or an export. */
export interface Secrets extends Pick<Plan, "header" | "proxy" | "nats"> {
  /** The Authorization header for each origin whose seed held a user name and password. */
  logins: Record<string, string>;
}

const SECRETS_FILE = "secrets.json";

export function readSecrets(dir: string): Secrets {
  const path = join(dir, SECRETS_FILE);
  return existsSync(path) ? JSON.parse(Deno.readTextFileSync(path)) : { header: [], logins: {} };
}

/** Keeps them in a file that only its owner can read, so that a resumed crawl still has them. */
export function writeSecrets(dir: string, { header, proxy, nats, logins }: Secrets): void {
  const path = join(dir, SECRETS_FILE);
  if (header.length || proxy !== undefined || nats || Object.keys(logins).length) {
    Deno.writeTextFileSync(`${path}.new`, JSON.stringify({ header, proxy, nats, logins }), { mode: 0o600 });
    Deno.renameSync(`${path}.new`, path);
  } else if (existsSync(path)) Deno.removeSync(path);
}

export function withoutSecrets({ proxy: _, nats: __, ...plan }: Plan): Plan {
  return { ...plan, header: [] };
}

/** RFC 7617. */
export function basicLogin(credentials: string): string {
  return `Basic ${Buffer.from(credentials).toString("base64")}`;
}
