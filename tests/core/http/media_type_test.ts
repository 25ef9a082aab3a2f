import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { isHtml, mayBeHtml } from "../../../core/http/media_type.ts";

Deno.test("a declared type decides, and of several the last valid one", () => {
  const cases = [
    [["TEXT/HTML; charset=utf-8"], true],
    [["text/html charset=utf-8"], true],
    [["application/xhtml+xml"], true],
    [["text/plain, text/html, */*"], true],
    [["text/html", "nonsense"], true],
    [["text/html", "image/png"], false],
    [['text/plain; a=", text/html;"'], false],
    [["application/octet-stream"], false],
  ];
  for (const [types, html] of cases) {
    const headers = types.map((type) => ["Content-Type", type]);
    assert.equal(mayBeHtml(headers), html, String(types));
    assert.equal(isHtml(headers, Buffer.from(html ? "words" : "<html>")), html, String(types));
  }
});

Deno.test("without a known type, the first bytes decide", () => {
  const cases = [
    ["\n <!doctype HTML>", true],
    ["\uFEFF<p>", true],
    ["<!-- a -->", true],
    ['<?xml version="1.0"?>\n<html xmlns="">', true],
    [Buffer.from("\uFEFF<html>", "utf16le"), true],
    ['<?xml version="1.0"?><rss>', false],
    ["<path d>", false],
    ["%PDF-1.7 <html>", false],
    ["", false],
  ];
  for (const headers of [[], [["content-type", "unknown/unknown"]], [["content-type", "*/*"]]]) {
    assert(mayBeHtml(headers));
    for (const [body, html] of cases) assert.equal(isHtml(headers, Buffer.from(body)), html, String(body));
  }
});
