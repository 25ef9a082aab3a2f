// The model file: a line that names the format, a SHA-256 of the rest, and the compressed topics and learner.
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { decode, encode } from "@msgpack/msgpack";
import { z } from "zod";
import { topicSchema } from "../../core/config/topic.ts";
import { InputError } from "../../core/errors.ts";
import { unreadable } from "../../core/input/text_file.ts";
import { bytesSchema } from "../../core/page_summary.ts";
import { pack, unpack } from "../../core/util/packing.ts";

const FORMAT_VERSION = 1;
const HASH_BYTES = 32;
/** For the file, and for what it unpacks to. A real model is far smaller. */
const MAX_BYTES = 256e6;

const modelSchema = z.object({
  topics: z.array(topicSchema).min(1),
  learner: bytesSchema,
  encoder: z.string().optional(),
});

/** What a model file holds. `learner` is the result of `Learner.save`, and `encoder` the one it learned with. */
export type SavedModel = z.infer<typeof modelSchema>;

/** The bytes of a model file, in the newest format. */
export function encodeModelFile(model: SavedModel): Uint8Array {
  const body = pack(encode(model, { ignoreUndefined: true }));
  return Buffer.concat([Buffer.from(`godwit-model ${FORMAT_VERSION}\n`), hashOf(body), body]);
}

/** Reads a model file. Throws an `InputError` if it is unreadable, no model, of another format, or damaged. */
export async function readModelFile(path: string): Promise<SavedModel> {
  const file = await readUnlessHuge(path).catch((error) => Promise.reject(unreadable(path, error)));
  const [line, version] = /^godwit-model (\d{1,9})\n/.exec(file.toString("latin1", 0, 32)) ?? [];
  if (!line) throw new InputError(`${path} is not a Godwit model. Make one with: godwit train --out FILE`);
  if (Number(version) !== FORMAT_VERSION) {
    const advice = Number(version) > FORMAT_VERSION ? "Upgrade Godwit" : "Train it again";
    throw new InputError(`${path} has model format ${version}, and this Godwit reads ${FORMAT_VERSION}. ${advice}.`);
  }
  const body = file.subarray(line.length + HASH_BYTES);
  try {
    if (!hashOf(body).equals(file.subarray(line.length, line.length + HASH_BYTES))) throw new Error("wrong checksum");
    return modelSchema.parse(decode(unpack(body, MAX_BYTES)));
  } catch (cause) {
    throw new InputError(`The model ${path} is damaged or cut short. Copy it again, or train it again.`, { cause });
  }
}

/** A file past the limit is no model, and reads as empty. */
async function readUnlessHuge(path: string): Promise<Buffer> {
  return Buffer.from((await Deno.stat(path)).size > MAX_BYTES ? [] : await Deno.readFile(path));
}

function hashOf(bytes: Uint8Array): Buffer {
  return createHash("sha256").update(bytes).digest();
}
