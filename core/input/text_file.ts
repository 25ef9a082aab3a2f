import { Buffer } from "node:buffer";
import { InputError, messageOf } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { decodeText } from "../text/decode.ts";
import { nameOf } from "./problems.ts";

const OFFICE_FILE = 'is a spreadsheet, document or zip file, not text. Save it as CSV ("CSV UTF-8" in Excel).';

/** The first bytes of files that people mistake for text files. */
const SIGNATURES: [start: string, problem: string][] = [
  ["PK\x03\x04", OFFICE_FILE],
  ["\xd0\xcf\x11\xe0", OFFICE_FILE],
  ["\x1f\x8b", "is compressed. Unpack it first, with gunzip."],
  ["%PDF-", "is a PDF. Copy its text into a plain text file."],
  ["{\\rtf", "is rich text. Save it as plain text."],
];

/**
 * The text of a file, or of standard input for `-`, with "\n" line ends, whatever it was saved with. Rejects with an
 * `InputError` if it is unreadable, too large or not text.
 */
export async function readTextFile(path: string): Promise<string> {
  const bytes = await readBytes(path).catch((error) => {
    throw unreadable(path, error);
  });
  const signature = SIGNATURES.find(([start]) => bytes.toString("latin1", 0, start.length) === start);
  if (signature) throw new InputError(`${nameOf(path)} ${signature[1]}`);
  const text = await decodeText(bytes);
  if (text.includes("\0")) throw new InputError(`${nameOf(path)} is not a text file. Save it as text or CSV in UTF-8.`);
  return text
    .replaceAll("\uFEFF", "") // Files joined with `cat` have byte order marks in the middle.
    .replace(/\r\r?\n|\r/g, "\n")
    .replace(/\cZ$/, "") // DOS tools end a file with Ctrl-Z.
    .replace(/^```\w* *$/gm, ""); // Text copied from a Markdown page comes with its code fence.
}

/** Turns an error from reading `path` into an `InputError` that says what to do. */
export function unreadable(path: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  if (error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory) {
    return new InputError(`There is no file ${path}. Check its name and folder.`);
  }
  if (error instanceof Deno.errors.IsADirectory) return new InputError(`${path} is a folder. Name a file in it.`);
  if (error instanceof Deno.errors.PermissionDenied) {
    return new InputError(`No permission to read ${path}. Change its permissions, or use a copy.`);
  }
  return new InputError(`Cannot read ${path}: ${messageOf(error)}`);
}

async function readBytes(path: string): Promise<Buffer> {
  const checkSize = (size: number): void => {
    if (size <= LIMITS.inputFileBytes) return;
    throw new InputError(`${nameOf(path)} is larger than ${LIMITS.inputFileBytes / 2 ** 20} MiB. Split it up.`);
  };
  if (path !== "-") checkSize((await Deno.stat(path)).size);
  // A pipe has no size to ask for, so its bytes are counted as they come.
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (path === "-" ? Deno.stdin : await Deno.open(path)).readable) {
    checkSize(size += chunk.length);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
