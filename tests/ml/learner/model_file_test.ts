import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { InputError } from "../../../core/errors.ts";
import { topicFromText } from "../../../core/config/topic.ts";
import { encodeModelFile, readModelFile } from "../../../ml/learner/model_file.ts";

const MODEL = { topics: [topicFromText("birds=bird migration")], learner: Uint8Array.of(1, 2, 3) };
const FILE = Buffer.from(encodeModelFile(MODEL));

async function read(bytes) {
  const path = Deno.makeTempFileSync();
  Deno.writeFileSync(path, bytes);
  return await readModelFile(path).finally(() => Deno.removeSync(path));
}

Deno.test("a model comes back as it was saved", async () => {
  const { topics, learner } = await read(FILE);
  assert.deepEqual({ topics, learner: Uint8Array.from(learner) }, MODEL);
});

Deno.test("a missing, foreign, newer or cut file is named as such", async () => {
  await assert.rejects(readModelFile("no-such.model"), /There is no file/);
  await assert.rejects(read(Buffer.from("url,topic\n")), /is not a Godwit model/);
  await assert.rejects(read(Buffer.from("godwit-model 2\n")), /format 2.*Upgrade Godwit/);
  await assert.rejects(read(FILE.subarray(0, -1)), /damaged or cut short/);
});

Deno.test("no flipped bit goes unnoticed", async () => {
  const property = fc.asyncProperty(
    fc.nat(FILE.length - 1),
    fc.nat(7),
    (at, bit) => assert.rejects(read(FILE.map((byte, i) => i === at ? byte ^ 1 << bit : byte)), InputError),
  );
  await fc.assert(property, { seed: 1 });
});
