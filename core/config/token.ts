import { createHash, timingSafeEqual } from "node:crypto";
import process from "node:process";
import { InputError } from "../errors.ts";

/** The token that guards agents and the control API, if one is set. */
export function tokenFromEnvironment(): string | undefined {
  const token = process.env.GODWIT_TOKEN?.trim();
  if (token && !/^[\x21-\x7e]+$/.test(token)) {
    throw new InputError("GODWIT_TOKEN must be printable ASCII, without spaces.");
  }
  return token || undefined;
}

/** The token. Without one it throws an `InputError`, which says that `purpose` needs it. */
export function requireToken(purpose: string, field?: string): string {
  const token = tokenFromEnvironment();
  if (token) return token;
  throw new InputError(`${purpose} needs a token. Set GODWIT_TOKEN to the same long random text on both sides.`, {
    field,
  });
}

/** Whether an Authorization header holds the token. */
export function bearsToken(authorization: string | null | undefined, token: string): boolean {
  return isSameSecret(/^bearer +(.*)$/i.exec(authorization ?? "")?.[1] ?? "", token);
}

/** Compares in constant time. Hashing first makes the time independent of both lengths. */
export function isSameSecret(given: string, secret: string): boolean {
  const digest = (text: string): Uint8Array => createHash("sha256").update(text).digest();
  return timingSafeEqual(digest(given), digest(secret));
}
