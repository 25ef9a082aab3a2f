import { Buffer } from "node:buffer";
import { createReadStream } from "node:fs";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { AsyncIterReader, WARCParser } from "warcio";
import { InputError, messageOf } from "../errors.ts";
import { codingsOf } from "../http/body.ts";
import { decompress, isGzip } from "../http/compression.ts";
import { type HeaderLines, headerValues } from "../http/fetcher.ts";
import { unreadable } from "../input/text_file.ts";
import { FetchError } from "../fetch_error.ts";

/** An HTTP response read from a WARC file. */
export interface WarcPage {
  url: string;
  status: number;
  headers: HeaderLines;
  /** With its Transfer-Encoding and Content-Encoding decoded. */
  body: Uint8Array;
}

/** A response that is larger, as stored or decoded, is no web page and is skipped. */
const MAX_RESPONSE_BYTES = 64 * 1024 * 1024;

/** The HTTP responses in a .warc or .warc.gz file from any crawler. Throws an `InputError` if it is damaged. */
export async function* readWarcPages(path: string): AsyncIterable<WarcPage> {
  const source = await openUnzipped(path).catch((error) => {
    throw unreadable(path, error);
  });
  let wholeRecords = 0;
  try {
    const reader = new AsyncIterReader(source, null);
    const firstLine = (await reader.readline(16)).trim();
    if (!/^WARC\/\d\.\d+$/.test(firstLine)) {
      throw new InputError(`${path} is not a WARC. Name a .warc or .warc.gz file.`);
    }
    const parser = new WARCParser(new AsyncIterReader(prepend(`${firstLine}\r\n`, reader), null), { parseHttp: false });
    for await (const record of parser) {
      if (!record.warcHeaders.statusline.startsWith("WARC/")) throw new Error("a record has the wrong length");
      const url = record.warcTargetURI ?? "";
      const length = record.warcContentLength;
      if (record.warcType === "response" && /^https?:/i.test(url) && length <= MAX_RESPONSE_BYTES) {
        const block = await record.readFully();
        if (block.length < length) throw new Error("unexpected end of file");
        const response = await parseResponse(Buffer.from(block));
        if (response) yield { url, ...response };
      }
      wholeRecords++;
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      `${path} is damaged after ${wholeRecords} records: ${messageOf(error)}. Copy or export it again.`,
    );
  } finally {
    source.destroy();
  }
}

/** zlib unzips here because, unlike warcio, it reports a damaged or cut file. */
async function openUnzipped(path: string): Promise<Readable> {
  const start = new Uint8Array(2);
  {
    using file = await Deno.open(path);
    await file.read(start);
  }
  const bytes = createReadStream(path);
  return isGzip(start) ? pipeline(bytes, createGunzip(), () => {}) : bytes;
}

async function* prepend(line: string, rest: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  yield Buffer.from(line);
  yield* rest;
}

/** warcio's own parser reads headers as UTF-8 and joins repeated ones, which would alter them. */
async function parseResponse(block: Buffer): Promise<Omit<WarcPage, "url"> | undefined> {
  const start = block.toString("latin1", 0, 256 * 1024);
  const blankLine = /\n\r?\n/.exec(start);
  const status = /^HTTP\/\S+ +(\d{3})/.exec(start)?.[1];
  if (!status || !blankLine) return undefined;
  const rest = block.subarray(blankLine.index + blankLine[0].length);
  // RFC 9112 §5.2: a line that starts with a blank continues the one above.
  const headers = start.slice(0, blankLine.index).replace(/\r?\n[ \t]+/g, " ").split("\n").slice(1)
    .map((line) => /^([^:]+):[ \t]*(.*)/.exec(line)).filter((match) => match !== null)
    .map(([, name, value]): HeaderLines[number] => [name, value]);

  const body = await decodeBody(rest, headers);
  return body && { status: Number(status), headers, body };
}

/** Many crawlers store the decoded body under the old headers, and both decoders let such a body through. */
async function decodeBody(sent: Uint8Array, headers: HeaderLines): Promise<Uint8Array | undefined> {
  const isChunked = /chunked/i.test(headerValues(headers, "transfer-encoding").join());
  let body: Uint8Array | undefined = isChunked ? await new AsyncIterReader([sent], null, true).readFully() : sent;
  try {
    for (const coding of codingsOf(headers).reverse()) body &&= decompress(coding, body, MAX_RESPONSE_BYTES);
    return body;
  } catch (error) {
    // A crawl would not have had this page either.
    if (error instanceof FetchError) return undefined;
    throw error;
  }
}
