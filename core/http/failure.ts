import { messageOf } from "../errors.ts";
import { FetchError, type Reason } from "../fetch_error.ts";

/**
 * What the codes and messages of sockets, undici and native fetch mean. The first match counts. Their own words are
 * never passed on, since those may quote a proxy's password or whatever bytes a server sent.
 */
const CAUSES: [sign: RegExp, reason: Reason, detail: string][] = [
  [/Proxy Authentication Required|Proxy response \(407\)/, "connection", "the proxy wants a user name and password"],
  [/Proxy response/, "connection", "the proxy would not connect to the host"],
  [/SOCKS5/, "connection", "the SOCKS proxy would not connect to the host"],
  [/ENOTFOUND|EAI_|dns error/, "dns", "the host name was not found"],
  [/ECONNREFUSED|Connection refused/, "connection", "the connection was refused"],
  [/E(?:HOST|NET)UNREACH|unreachable|No route/, "connection", "there is no route to the host"],
  [/EADDRNOTAVAIL/, "connection", "the source address is not available (see --bind)"],
  [/E[MN]FILE/, "connection", "too many files are open (see --concurrency)"],
  [/ETIMEDOUT|CONNECT_TIMEOUT|timed out/, "timeout", "the connection timed out"],
  [/expired/i, "tls", "the certificate has expired"],
  [/ALTNAME|not valid for name|NotValidForName/, "tls", "the certificate is for another host"],
  [/cert|UNABLE_TO_VERIFY/i, "tls", "the certificate is not trusted"],
  [/TLS|SSL|EPROTO|handshake|corrupt message|fatal alert/i, "tls", "the TLS handshake failed"],
  [/HEADERS_OVERFLOW|head is too large/, "too-large", "the response's headers are too long"],
  [
    /HPE_|HTTPParserError|LENGTH_MISMATCH|invalid HTTP|parsed/,
    "connection",
    "the answer is not valid HTTP",
  ],
  [/UND_ERR_INVALID_ARG|invalid header|Header .* not valid/i, "unreadable", "a header of the request is not valid"],
  [/ECONNRESET|EPIPE|UND_ERR_SOCKET|closed|reset/, "connection", "the server closed the connection without an answer"],
];

export function codeOf(error: unknown): string {
  return error instanceof Error && "code" in error ? String(error.code ?? "") : "";
}

/** Names the reason why a request got no response. */
export function fetchErrorFor(error: unknown): FetchError {
  if (error instanceof FetchError) return error;
  const signs = signsOf(error);
  const [, reason = "connection", detail] = CAUSES.find(([sign]) => sign.test(signs)) ?? [];
  return new FetchError(reason, detail);
}

/** Names the reason why a body stopped before its end (RFC 9112 §8). */
export function fetchErrorInBody(error: unknown, wireBytes: number): FetchError {
  return error instanceof FetchError ? error : new FetchError("cut-off", `the body broke off after ${wireBytes} bytes`);
}

/** Whether a request failed as it does on a kept connection that the server has just closed (RFC 9112 §9.3.1). */
export function isHangUp(error: unknown): boolean {
  return ["UND_ERR_SOCKET", "ECONNRESET", "EPIPE"].includes(codeOf(error));
}

/** Leaves out URLs and host names, in which any word may occur. */
function signsOf(error: unknown): string {
  if (!(error instanceof Error)) return messageOf(error);
  const inner = error instanceof AggregateError ? error.errors[0] : error.cause;
  const words = error.message.split(" ").filter((word) => !/\w[./]+\w/.test(word));
  return [error.name, codeOf(error), ...words, inner ? signsOf(inner) : ""].join(" ");
}
