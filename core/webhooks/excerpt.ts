import { unescape } from "node:querystring";
import { basicLogin } from "../config/secrets.ts";
import { oneLine } from "../text/one_line.ts";

const LENGTH = 200;
/** A shorter part of a URL is hidden only as a whole word, or "hook" would garble "no_active_hooks". */
const LONG_PART = 8;

/** The start of a receiver's answer, fit to print. Servers quote the request, so all of `url` but its host is hidden. */
export function excerptOf(text: string, { username, password, pathname, search }: URL): string {
  const login = username || password ? basicLogin(unescape(`${username}:${password}`)).split(" ")[1] : "";
  const values = search.slice(1).split("&").map((pair) => pair.slice(pair.indexOf("=") + 1));
  const patterns = [username, password, login, ...pathname.split("/"), ...values]
    .flatMap((part) => part ? [part, unescape(part)] : [])
    .sort((a, b) => b.length - a.length)
    .map((part) => part.length < LONG_PART ? `(?<!\\w)${RegExp.escape(part)}(?!\\w)` : RegExp.escape(part));
  const line = oneLine(text, Infinity);
  return oneLine(patterns.length ? line.replace(new RegExp(patterns.join("|"), "g"), "***") : line, LENGTH);
}
