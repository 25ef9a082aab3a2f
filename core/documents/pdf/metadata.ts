// What a PDF says about itself (ISO 32000 §14.3).
import { Buffer } from "node:buffer";
import type { Properties } from "../reader.ts";
import { findAll, parseXml, textIn, type XmlElement } from "../xml.ts";
import type { Pdfium } from "./pdfium.ts";

/** §7.9.4. */
const DATE = /^(?:D:)?(\d{4})(\d\d)(\d\d)(?:(\d\d)(\d\d)(\d\d)?(?:(Z)|([+-]\d\d)'?(\d\d)?)?)?/;
const MAX_XMP_BYTES = 1024 * 1024;

/** From the information dictionary, and what that lacks from XMP, which is all that PDF 2.0 has. */
export function readProperties(pdfium: Pdfium, document: number, body: Uint8Array): Properties {
  const { c } = pdfium;
  const info = (name: string): string =>
    pdfium.text("utf16le", (...buffer) => c.FPDF_GetMetaText(document, pdfium.name(name), ...buffer)).trim();
  const xmp = xmpOf(body);
  const items = (name: string): string[] => findAll(findAll(xmp, name)[0], "li").map(textIn);
  // A simple property may be an attribute or an element.
  const simple = (name: string): string =>
    findAll(xmp, "Description").map(({ attributes }) => attributes[name]).find(Boolean) ??
      textIn(findAll(xmp, name)[0]);
  return {
    title: info("Title") || items("title")[0],
    description: info("Subject") || items("description")[0],
    lang: pdfium.text("utf16le", (...buffer) => c.FPDFCatalog_GetLanguage(document, ...buffer)),
    date: isoDate(info("CreationDate")) || simple("CreateDate"),
    authors: info("Author") ? [info("Author")] : items("creator"),
    tdmReservation: simple("reservation"),
  };
}

function isoDate(written: string): string {
  const [, year, month, day, hour, minute, second = "00", utc, offset, offsetMinutes = "00"] = DATE.exec(written) ?? [];
  if (!year) return written;
  const time = hour ? `T${hour}:${minute}:${second}${utc ?? (offset ? `${offset}:${offsetMinutes}` : "")}` : "";
  return `${year}-${month}-${day}${time}`;
}

/** PDFium has no call for XMP, which is stored unpacked so that any program can find it. Pictures have their own. */
function xmpOf(body: Uint8Array): XmlElement | undefined {
  const bytes = Buffer.from(body.buffer, body.byteOffset, body.length);
  const end = bytes.lastIndexOf("</x:xmpmeta>");
  const start = end < 0 ? -1 : bytes.lastIndexOf("<x:xmpmeta", end);
  if (start < 0 || end - start > MAX_XMP_BYTES) return undefined;
  const xml = bytes.toString("utf8", start, end);
  return /\bimage\/|illustrator|postscript/i.test(xml) ? undefined : parseXml(xml);
}
