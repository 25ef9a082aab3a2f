import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { decodeHtml } from "../../../core/html/charset.ts";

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
  ["Latin-1 means windows-1252", "\x80", "text/html; charset=iso-8859-1", "€"],
  [
    "an encoding that is unsafe to read gives one replacement character",
    "abc",
    "text/html; charset=hz-gb-2312",
    "\uFFFD",
  ],
];

for (const [name, bytes, contentType, expected] of CASES) {
  Deno.test(
    name,
    () => assert.equal(decodeHtml(Buffer.from(bytes, "latin1"), contentType).split(">").at(-1), expected),
  );
}
