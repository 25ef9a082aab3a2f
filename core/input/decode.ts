import { Buffer, isUtf8 } from "node:buffer";
import { InputError } from "../errors.ts";
import { utf16In } from "../http/unicode.ts";

const OFFICE_FILE = 'is a spreadsheet, document or zip file, not text. Save it as CSV ("CSV UTF-8" in Excel).';

/** How files start that people mistake for text files. */
const SIGNATURES: [start: string, complaint: string][] = [
  ["PK\x03\x04", OFFICE_FILE],
  ["\xd0\xcf\x11\xe0", OFFICE_FILE],
  ["\x1f\x8b", "is compressed. Unpack it first, with gunzip."],
  ["%PDF-", "is a PDF. Copy its text into a plain text file."],
  ["{\\rtf", "is rich text. Save it as plain text."],
];

/** The text of a saved file, with "\n" line ends and without byte order marks. */
export function decodeText(bytes: Buffer, name: string): string {
  const head = bytes.toString("latin1", 0, 4096);
  const signature = SIGNATURES.find(([start]) => head.startsWith(start));
  if (signature) throw new InputError(`${name} ${signature[1]}`);

  const utf16 = utf16In(bytes) ?? unmarkedUtf16(head);
  const text = utf16 ? new TextDecoder(utf16).decode(bytes) : decodeEightBit(bytes);
  if (text.includes("\0")) throw new InputError(`${name} is not a text file. Save it as text or CSV in UTF-8.`);
  // Files joined with `cat` have marks in the middle, and DOS tools end a file with Ctrl-Z.
  return text.replaceAll("\uFEFF", "").replace(/\r\r?\n|\r/g, "\n").replace(/\cZ$/, "");
}

/** Without a mark, UTF-16 shows in the zero bytes of its ASCII characters. */
function unmarkedUtf16(head: string): string | undefined {
  const zeros = [0, 0];
  for (let at = 0; at < head.length; at++) if (head[at] === "\0") zeros[at % 2]++;
  if (Math.abs(zeros[0] - zeros[1]) * 16 <= head.length) return undefined;
  return zeros[1] > zeros[0] ? "utf-16le" : "utf-16be";
}

/** Judged line by line, since a UTF-8 file may have had lines added by an older Windows program. */
function decodeEightBit(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  const windows = new TextDecoder("windows-1252");
  return bytes.toString("latin1").replace(/[\x80-\xff][^\r\n]*/g, (rest) => {
    const restBytes = Buffer.from(rest, "latin1");
    return isUtf8(restBytes) ? restBytes.toString() : windows.decode(restBytes);
  });
}
