import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { STATUS_CODES } from "node:http";
import { gzipSync } from "node:zlib";
import type { HeaderLines } from "../http/fetcher.ts";
import type { ArchivedPage } from "./records.ts";

/** These describe the body as it was sent, and would be false of the decoded one. They are kept under another name. */
const TRANSPORT_HEADER = /^(content-(encoding|length|md5|digest)|transfer-encoding|(repr-)?digest)$/i;
const SECRET_HEADER = /^(set-cookie2?|(proxy-)?(authorization|authentication-info))$/i;

/** WARC 1.1: a warcinfo record, then a response record for each page. */
export function* encodeWarc(
  pages: Iterable<ArchivedPage>,
  options: { gzip: boolean; software: string },
): Iterable<Uint8Array> {
  // Annex D: a gzip member for each record lets a reader start at any of them.
  const pack = (record: Buffer): Uint8Array => options.gzip ? gzipSync(record) : record;
  const infoId = recordId();
  yield pack(warcRecord([
    ["WARC-Type", "warcinfo"],
    ["WARC-Record-ID", infoId],
    ["WARC-Date", new Date().toISOString()],
    ["Content-Type", "application/warc-fields"],
  ], Buffer.from(fieldLines([["software", options.software], ["format", "WARC File Format 1.1"]]))));

  for (const page of pages) {
    yield pack(warcRecord([
      ["WARC-Type", "response"],
      ["WARC-Record-ID", recordId()],
      ["WARC-Warcinfo-ID", infoId],
      ["WARC-Date", page.record.fetchedAt],
      ["WARC-Target-URI", page.record.url],
      ["WARC-Payload-Digest", digest(page.body)],
      ["Content-Type", "application/http; msgtype=response"],
    ], httpResponse(page)));
  }
}

/** §4. */
function warcRecord(fields: HeaderLines, block: Buffer): Buffer {
  const head = fieldLines([...fields, ["WARC-Block-Digest", digest(block)], ["Content-Length", `${block.length}`]]);
  return Buffer.concat([Buffer.from(`WARC/1.1\r\n${head}\r\n`), block, Buffer.from("\r\n\r\n")]);
}

function httpResponse({ record: { status }, headers, body }: ArchivedPage): Buffer {
  const kept = headers.filter(([name]) => !SECRET_HEADER.test(name))
    .map(([name, value]): HeaderLines[number] => [TRANSPORT_HEADER.test(name) ? `X-Crawler-${name}` : name, value]);
  const fields = fieldLines([...kept, ["Content-Length", `${body.length}`]]);
  return Buffer.concat([
    Buffer.from(`HTTP/1.1 ${status} ${STATUS_CODES[status] ?? ""}\r\n${fields}\r\n`, "latin1"),
    body,
  ]);
}

function fieldLines(fields: HeaderLines): string {
  return fields.map(([name, value]) => `${`${name}: ${value}`.replace(/[\r\n]/g, " ")}\r\n`).join("");
}

function recordId(): string {
  return `<urn:uuid:${crypto.randomUUID()}>`;
}

/** SHA-1 in base 32 is the example of §5.8, and what archive indexes compare to find duplicates. */
function digest(bytes: Uint8Array): string {
  const digits = BigInt(`0x${createHash("sha1").update(bytes).digest("hex")}`).toString(32).padStart(32, "0");
  return `sha1:${digits.replace(/./g, (digit) => "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"[parseInt(digit, 32)])}`;
}
