import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { responseAsHtml } from "../../../core/parse/parse.ts";
import { decode, decodeText } from "../../../core/text/decode.ts";

const LATE = `<!--${" ".repeat(3000)}-->`;

/** Bytes are written as Latin-1. The byte B1 is "±" in windows-1252 and "ą" in ISO-8859-2. */
const CASES = [
  ["a byte order mark beats the header", "\xef\xbb\xbf\xc4\x85", "text/html; charset=latin2", "ą"],
  ["UTF-16 is known by its byte order mark", "\xff\xfe\x05\x01", undefined, "ą"],
  ["the header beats a meta tag", "<meta charset=utf-8>\xb1", 'text/html;Charset="ISO-8859-2"', "ą"],
  ["an unknown label in the header is passed over", "<meta charset=latin2>\xb1", "text/html; charset=none", "ą"],
  ["a meta tag in a comment does not count", "<!-- <meta charset=latin2> -->\xb1", "text/html", "±"],
  ["a late meta tag counts", `${LATE}<meta charset=latin2>\xb1`, "text/html", "ą"],
  ["a meta tag that says UTF-16 means UTF-8", "<meta charset=utf-16>\xc4\x85", "text/html", "ą"],
  ["XHTML follows its XML declaration", '<?xml version="1.0" encoding="latin2"?>\xb1', "application/xhtml+xml", "ą"],
  ["undeclared UTF-8 is UTF-8", "\xc4\x85", "text/html", "ą"],
  ["a zero byte does not garble undeclared UTF-8", `${LATE}\0<p>\xc4\x85`, "text/html", "ą"],
  ["a charset may lack its semicolon and have single quotes", "\xb1", "text/html charset='latin2'", "ą"],
  ["ISO-2022-JP is read", '\x1b$B$"\x1b(B', "text/html; charset=iso-2022-jp", "あ"],
  ["Latin-1 means windows-1252", "\x80", "text/html; charset=iso-8859-1", "€"],
  [
    "an encoding that is unsafe to read gives one replacement character",
    "abc",
    "text/html; charset=hz-gb-2312",
    "\uFFFD",
  ],
];

for (const [name, bytes, contentType, expected] of CASES) {
  Deno.test(name, async () => {
    const html = await responseAsHtml(
      "http://site.test/",
      contentType ? [["Content-Type", contentType]] : [],
      Buffer.from(bytes, "latin1"),
    );
    assert.equal(html.split(">").at(-1), expected);
  });
}

Deno.test("undeclared text is detected, however late its first accent comes", async () => {
  for (const text of ["café\n", `${"plain words\n".repeat(30_000)}café\n`]) {
    const utf16 = () => Buffer.from(text, "utf16le");
    for (const bytes of [Buffer.from(text), Buffer.from(text, "latin1"), utf16(), utf16().swap16()]) {
      assert.equal(await decodeText(bytes), text);
    }
  }
});

Deno.test("undeclared ASCII counts as UTF-8, which is then the encoding of its forms", async () => {
  assert.deepEqual(await decode(Buffer.from("<p>plain"), { markup: "html" }), { text: "<p>plain", encoding: "utf-8" });
});

Deno.test("markup in plain text declares nothing", async () => {
  assert.equal(await decodeText(Buffer.from("<meta charset=latin2>é")), "<meta charset=latin2>é");
});
