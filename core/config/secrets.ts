import { Buffer } from "node:buffer";
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Plan } from "./plan.ts";

/** The options that may hold a password or a token. */
type SecretOptions = Pick<Plan, "header" | "proxy" | "nats" | "searxng" | "webhook">;

/** What must never reach the crawl file, a log or an export. */
export interface Secrets extends SecretOptions {
  /** The Authorization header for each origin whose seed held a user name and password. */
  logins: Record<string, string>;
  webhookSecret?: string;
}

/** The name of the file, in a crawl's folder, that holds its `Secrets`. */
export const SECRETS_FILE = "secrets.json";

const NONE = '{"header":[],"logins":{}}';

/** A crawl's secrets, which are empty if it has no such file. */
export function readSecrets(dir: string): Secrets {
  const path = join(dir, SECRETS_FILE);
  return JSON.parse(existsSync(path) ? Deno.readTextFileSync(path) : NONE);
}

/** Keeps them in a file that only its owner can read, so that a resumed crawl still has them. */
export function writeSecrets(dir: string, secrets: Secrets): void {
  const path = join(dir, SECRETS_FILE);
  const json = JSON.stringify(secrets);
  if (json !== NONE) {
    Deno.writeTextFileSync(`${path}.new`, json, { mode: 0o600 });
    Deno.renameSync(`${path}.new`, path);
  } else if (existsSync(path)) Deno.removeSync(path);
}

/** The options of a plan that may hold secrets. */
export function secretsOf({ header, proxy, nats, searxng, webhook }: Plan): SecretOptions {
  return { header, proxy, nats, searxng, webhook };
}

/** The plan as the crawl file may store it. */
export function withoutSecrets(plan: Plan): Plan {
  const secret = secretsOf(plan);
  return { ...Object.fromEntries(Object.entries(plan).filter(([name]) => !(name in secret))) as Plan, header: [] };
}

/** The Authorization header for `user:password` (RFC 7617). */
export function basicLogin(credentials: string): string {
  return `Basic ${Buffer.from(credentials).toString("base64")}`;
}
