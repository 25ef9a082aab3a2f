import { isUtf8 } from "node:buffer";
import sniffEncoding from "html-encoding-sniffer";

const CHARSET_PARAMETER = /;\s*charset\s*=\s*["']?([^\s"';,]+)/i;

export function decodeHtml(body: Uint8Array, contentType: string | undefined): string {
  const encoding = sniffEncoding(body, {
    transportLayerEncodingLabel: contentType?.match(CHARSET_PARAMETER)?.[1],
    defaultEncoding: isUtf8(body) ? "UTF-8" : "windows-1252",
  });
  return encoding === "replacement" ? "\uFFFD" : new TextDecoder(encoding).decode(body);
}
