import { Buffer } from "node:buffer";
import { InputError, messageOf } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { decodeText } from "./decode.ts";
import { nameOf } from "./reading.ts";

/** The text of a file, or of standard input for `-`, with "\n" line ends, whatever it was saved with. */
export async function readTextFile(path: string): Promise<string> {
  const bytes = await readBytes(path).catch((error) => {
    throw unreadable(path, error);
  });
  // Text copied from a Markdown page comes with its code fence.
  return decodeText(bytes, nameOf(path)).replace(/^```\w* *$/gm, "");
}

/** Says why the file at `path` could not be read. */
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
