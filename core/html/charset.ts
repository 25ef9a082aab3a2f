import { isUtf8 } from "node:buffer";
import sniffEncoding from "html-encoding-sniffer";

const CHARSET_PARAMETER = /;\s*charset\s*=\s*["']?([^\s"';,]+)/i;
const XHTML = /^\s*application\/xhtml\+xml\b/i;
/** The standard's prescan stops at 1,024 bytes, but browsers heed a later `<meta>` too (§13.2.3.4). */
const LATE_META_BYTES = 64 * 1024;

/**
 * Decodes a page by its byte order mark, or else its Content-Type, a `<meta>` tag or an XML declaration (WHATWG HTML
 * §13.2.3.2). A page that declares nothing is UTF-8 if it is valid as such, and otherwise windows-1252.
 */
export function decodeHtml(body: Uint8Array, contentType: string | undefined): string {
  const declared = sniffEncoding(body, {
    xml: XHTML.test(contentType ?? ""),
    transportLayerEncodingLabel: contentType?.match(CHARSET_PARAMETER)?.[1],
    defaultEncoding: "",
  });
  const encoding = declared || (isUtf8(body) ? "UTF-8" : sniffEncoding(body, { maxPrescanBytes: LATE_META_BYTES }));
  // WHATWG Encoding §14.1: encodings that are unsafe to read decode to this. `TextDecoder` throws on them.
  return encoding === "replacement" ? "\uFFFD" : new TextDecoder(encoding).decode(body);
}
