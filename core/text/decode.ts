// Bytes to text, for pages, sitemaps, robots.txt and input files.
import { Buffer } from "node:buffer";
import sniffEncoding from "html-encoding-sniffer";

/** What is known about the bytes to decode. */
export interface DecodeOptions {
  /** Which declarations in the text count: `<meta>` tags in HTML, or the XML declaration. */
  markup?: "html" | "xml";
  /** The charset parameter of the Content-Type header. */
  charset?: string;
}

/** The standard's prescan stops at 1,024 bytes, but browsers also obey a later `<meta>` (WHATWG HTML §13.2.3.4). */
const LATE_META_BYTES = 64 * 1024;
/** With ASCII among them, the detector needs half the time for a text that has nothing else. */
const UNDECLARED_ENCODINGS = ["ascii", "utf-8", "utf-16-le", "utf-16-be", "windows-1252"];

/**
 * Decodes by the byte order mark, or else `charset`, or else a declaration in the markup (WHATWG HTML §13.2.3.2).
 * Undeclared text is detected as UTF-8, UTF-16 or Windows-1252. Invalid bytes become U+FFFD; it never rejects.
 */
export async function decodeText(bytes: Uint8Array, options: DecodeOptions = {}): Promise<string> {
  return (await decode(bytes, options)).text;
}

/** Like `decodeText`, and also gives the name of the encoding. */
export async function decode(
  bytes: Uint8Array,
  { markup, charset }: DecodeOptions,
): Promise<{ text: string; encoding: string }> {
  const encoding = sniffEncoding(markup ? bytes : bytes.subarray(0, 3), {
    xml: markup === "xml",
    transportLayerEncodingLabel: charset,
    maxPrescanBytes: markup === "xml" ? undefined : LATE_META_BYTES,
    defaultEncoding: "",
  }) || await detectEncoding(bytes);
  // WHATWG Encoding §14.1: encodings that are unsafe to read decode to this. `TextDecoder` throws on them.
  return { text: encoding === "replacement" ? "\uFFFD" : new TextDecoder(encoding).decode(bytes), encoding };
}

/**
 * One character for each byte, for matching ASCII syntax in text of any charset. UTF-16 with a byte order mark is
 * converted to UTF-8 first, and the mark is dropped.
 */
export function toByteString(bytes: Uint8Array): string {
  const marked = sniffEncoding(bytes.subarray(0, 2), { defaultEncoding: "" });
  const utf8 = marked
    ? Buffer.from(new TextDecoder(marked).decode(bytes))
    : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  return utf8.toString("latin1").replace(/^\xef\xbb?\xbf?/, "");
}

async function detectEncoding(bytes: Uint8Array): Promise<string> {
  // Loaded late, since it takes 100 ms and most pages declare their encoding.
  const { chardet } = await import("jschardet");
  const { encoding } = chardet.detect(bytes, { includeEncodings: UNDECLARED_ENCODINGS, maxBytes: bytes.length + 1 });
  // The detector spells UTF-16 as Python does, and names no encoding for binary data, which gets the default.
  return encoding?.replace("16-", "16").replace("ascii", "utf-8") ?? "windows-1252";
}
