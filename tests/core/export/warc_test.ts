import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { gunzipSync } from "node:zlib";
import { WARCParser } from "warcio";
import { encodeWarc } from "../../../core/export/warc.ts";
import { archivedPage } from "./archived_page.ts";

const headers = [["Content-Encoding", "gzip"], ["Transfer-Encoding", "chunked"], ["Set-Cookie", "id=hunter2"]];
const pages = [
  archivedPage("https://example.org/a", "abc", { headers: [...headers, ["X-Author", "Zo\xc3\xab \xff"]] }),
  archivedPage("https://example.org/b", "<p>Crème\r\n\r\nWARC/1.1</p>"),
];

Deno.test("another reader gets back every page, plain or gzipped", async () => {
  for (const gzip of [false, true]) {
    const found = [];
    for await (const record of new WARCParser([...encodeWarc(pages, { gzip, software: "godwit/1" })])) {
      found.push([record.warcType, record.warcTargetURI, await record.contentText()]);
    }
    assert.deepEqual(found, [
      ["warcinfo", null, "software: godwit/1\r\nformat: WARC File Format 1.1\r\n"],
      ...pages.map(({ record, body }) => ["response", record.url, body.toString()]),
    ]);
  }
});

Deno.test("a record unzips alone, with true headers and digests, unaltered bytes and no cookie", () => {
  const record = gunzipSync([...encodeWarc(pages, { gzip: true, software: "godwit" })][1]).toString("latin1");
  const block = "HTTP/1.1 200 OK\r\nX-Crawler-Content-Encoding: gzip\r\nX-Crawler-Transfer-Encoding: chunked\r\n" +
    "X-Author: Zo\xc3\xab \xff\r\nContent-Length: 3\r\n\r\nabc";
  assert(record.endsWith(`Content-Length: ${Buffer.byteLength(block, "latin1")}\r\n\r\n${block}\r\n\r\n`));
  // The SHA-1 of "abc" from FIPS 180, in base 32.
  assert.match(record, /WARC-Payload-Digest: sha1:VGMT4NSHA2AWVOR6EVYXQUGCNSONBWE5\r\n/);
});
