import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { readWarcPages } from "../../../core/export/read_warc.ts";
import { encodeWarc } from "../../../core/export/warc.ts";
import { readSaved } from "../input/saved_file.ts";
import { archivedPage } from "./archived_page.ts";

const read = (bytes) => readSaved((path) => Array.fromAsync(readWarcPages(path)), "a.warc", bytes);
const bodies = async (bytes) => (await read(bytes)).map(({ body }) => Buffer.from(body).toString());

function record(type, target, block) {
  const head = `WARC/1.0\r\nWARC-Type: ${type}\r\nWARC-Target-URI: ${target}\r\nContent-Length: ${block.length}`;
  return Buffer.from(`${head}\r\n\r\n${block}\r\n\r\n`, "latin1");
}

const response = (headers, body) =>
  record("response", "<http://example.org/>", `HTTP/1.1 200 OK\r\n${headers}\r\n\r\n${body}`);

Deno.test("our own archives are read back", async () => {
  const pages = Array.from({ length: 300 }, (_, n) => archivedPage(`https://example.org/${n}`, `é${n}`.repeat(n)));
  for (const gzip of [false, true]) {
    const bytes = Buffer.concat([...encodeWarc(pages, { gzip, software: "godwit" })]);
    assert.deepEqual(await bodies(bytes), pages.map(({ body }) => body.toString()));
  }
});

Deno.test("other crawlers' bodies are decoded, and their other records passed over", async () => {
  const zipped = gzipSync("one").toString("latin1");
  const chunked = `${zipped.length.toString(16)}\r\n${zipped}\r\n0\r\n\r\n`;
  const archive = Buffer.concat([
    record("request", "http://example.org/", "GET / HTTP/1.1\r\n\r\n"),
    record("response", "dns:example.org", "20260301120000\n"),
    response("Transfer-Encoding: Chunked\r\nContent-Encoding: gzip", chunked),
    response("Content-Encoding: br", brotliCompressSync("two").toString("latin1")),
    response("Content-Encoding: gzip\r\nTransfer-Encoding: chunked", "<p>stored decoded"),
  ]);
  for (const bytes of [archive, gzipSync(archive)]) {
    assert.deepEqual(await bodies(bytes), ["one", "two", "<p>stored decoded"]);
  }
});

Deno.test("a page comes with its URL, status and header lines as sent", async () => {
  const [{ url, status, headers }] = await read(response("Link: a\r\nLink: \xff\r\n b", ""));
  assert.deepEqual([url, status, headers], ["http://example.org/", 200, [["Link", "a"], ["Link", "\xff b"]]]);
});

Deno.test("a wrong, cut or missing file gets a clear error", async () => {
  const whole = response("A: b", "text ".repeat(50));
  for (const bytes of ["<html>", "", gzipSync("a,b")]) await assert.rejects(read(bytes), /a\.warc is not a WARC/);
  await assert.rejects(read(Buffer.concat([whole, whole.subarray(0, -20)])), /a\.warc is damaged after 1 record/);
  await assert.rejects(read(gzipSync(whole).subarray(0, -20)), /a\.warc is damaged/);
  await assert.rejects(Array.fromAsync(readWarcPages("no/such.warc")), /There is no file/);
});
