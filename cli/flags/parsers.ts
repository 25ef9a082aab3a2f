import { isIP } from "node:net";
import { InvalidArgumentError } from "commander";
import type { z } from "zod";
import type { ListenAddress } from "../../server/listen.ts";

/** A parser that checks a flag's value against `schema`. */
export function checked<Value>(schema: z.ZodType<Value>): (text: string) => Value {
  return (text) => {
    const result = schema.safeParse(text);
    if (result.success) return result.data;
    throw new InvalidArgumentError(result.error.issues[0].message.replace(/^e(.*?)(, not ".*)?$/s, "E$1."));
  };
}

/** Reads `HOST:PORT`, `[IPV6]:PORT`, or a port alone, which means loopback. */
export function parseListenAddress(text: string): ListenAddress {
  const [, ipv6, host, port] = /^(?:(?:\[([^\]]+)\]|([^:]+))?:)?(\d{1,5})$/.exec(text) ?? [];
  if (!port || Number(port) > 65_535) throw new InvalidArgumentError("Expected HOST:PORT, such as 127.0.0.1:7700.");
  return { hostname: ipv6 ?? host ?? "127.0.0.1", port: Number(port) };
}

/** Reads an IP address. */
export function parseIp(text: string): string {
  if (!isIP(text)) throw new InvalidArgumentError("Expected an IP address.");
  return text;
}

/** Gathers the values of a repeatable flag. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
