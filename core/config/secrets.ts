import { Buffer } from "node:buffer";
import { existsSync, lstatSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { JobError, messageOf } from "../errors.ts";
import { optionsSchema } from "./options.ts";
import type { Plan } from "./plan.ts";

/** The options that may hold a password or a token. */
type SecretOptions = Pick<Plan, "header" | "proxy" | "nats" | "cluster" | "searxng" | "webhook">;

/** What must never reach the crawl file, a log or an export. */
export interface Secrets extends SecretOptions {
  /** The Authorization header for each origin whose seed held a user name and password. */
  logins: Record<string, string>;
  webhookSecret?: string;
}

/** The name of the file, in a crawl's folder, that holds its `Secrets`. */
export const SECRETS_FILE = "secrets.json";

const NONE = '{"header":[],"logins":{}}';

/** People edit the file, so a misspelt name is an error: it would otherwise be dropped at the next write. */
const secretsSchema = optionsSchema.pick({
  header: true,
  proxy: true,
  nats: true,
  cluster: true,
  searxng: true,
  webhook: true,
})
  .extend({
    logins: z.record(z.string(), z.string().regex(/^[\x20-\x7e]+$/, "expected printable ASCII")).default(() => ({})),
    webhookSecret: z.string().optional(),
  });

/** A crawl's secrets, which are empty if it has no such file. Throws a `JobError` if the file cannot be used. */
export function readSecrets(dir: string): Secrets {
  const path = join(dir, SECRETS_FILE);
  let content: unknown;
  try {
    // A link whose target is gone is not the same as no file.
    if (!lstatSync(path, { throwIfNoEntry: false })) return JSON.parse(NONE);
    content = JSON.parse(new TextDecoder().decode(Deno.readFileSync(path)));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw unusable(path, messageOf(error).replace(/ \(os error.*/s, ""));
    // The parser's own message may quote a secret.
    const [place = ""] = / \(line \d+ column \d+\)$/.exec(error.message) ?? [];
    throw unusable(path, `it is not valid JSON in UTF-8${place}`);
  }
  const { data, error } = secretsSchema.safeParse(content);
  if (data) return data;
  const [{ path: field, message }] = error.issues;
  throw unusable(path, field.length ? `${field.join(".")}: ${message}` : message);
}

function unusable(path: string, problem: string): JobError {
  return new JobError(
    `Cannot use ${path}: ${problem}. Mend it, or delete it and give the crawl's headers, logins and service URLs again.`,
  );
}

/** Keeps them in a file that only its owner can read, so that a resumed crawl still has them. */
export function writeSecrets(dir: string, secrets: Secrets): void {
  const path = join(dir, SECRETS_FILE);
  const json = JSON.stringify(secrets);
  if (json !== NONE) {
    // Flushed, so that a power cut cannot leave it empty.
    writeFileSync(`${path}.new`, json, { mode: 0o600, flush: true });
    Deno.renameSync(`${path}.new`, path);
  } else if (existsSync(path)) Deno.removeSync(path);
}

/** The options of a plan that may hold secrets. */
export function secretsOf({ header, proxy, nats, cluster, searxng, webhook }: Plan): SecretOptions {
  return { header, proxy, nats, cluster, searxng, webhook };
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
