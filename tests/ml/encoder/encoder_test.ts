import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { SharedEncoders } from "../../../actors/classifier/shared_encoders.ts";
import { loadEncoder } from "../../../ml/encoder/encoder.ts";
import { withVectorCache } from "../../../ml/encoder/vector_cache.ts";
import { cosine, optionalModel } from "../../support/encoder.ts";
import { workspace } from "../../support/godwit.ts";

const english = await optionalModel();
/** The same model as `english`, without a graph. */
const safetensors = await optionalModel("sentence-transformers/all-MiniLM-L6-v2");
const ignore = !english;

const TEXTS = [
  "Arctic terns fly from pole to pole every year.",
  "Knead the dough",
  "bird migration",
  "baking bread",
  "",
];

Deno.test("vectors have unit length, come in order, and follow meaning", { ignore }, async () => {
  await using encoder = await loadEncoder("english");
  const vectors = await encoder.encode(TEXTS, 64);
  assert.equal(encoder.dimensions, 384);
  for (const [index, vector] of vectors.entries()) {
    assert(Math.abs(cosine(vector, vector) - 1) < 1e-4);
    assert(cosine(vector, (await encoder.encode([TEXTS[index]], 64))[0]) > 0.97);
  }
  const [terns, dough, birds, bread] = vectors;
  assert(cosine(terns, birds) > cosine(terns, bread) + 0.2);
  assert(cosine(dough, bread) > cosine(dough, birds) + 0.2);
  assert.deepEqual(await encoder.encode([], 64), []);
});

Deno.test("a text is cut at maxTokens, and at the model's own limit", { ignore }, async () => {
  await using encoder = await loadEncoder("english");
  assert.deepEqual(await encoder.encode(["bird migration and bread"], 2), await encoder.encode(["bird migration"], 64));
  assert.equal((await encoder.encode(["tern ".repeat(2000)], Infinity))[0].length, 384);
});

Deno.test("safetensors give the vectors that the ONNX file gives", { ignore: ignore || !safetensors }, async () => {
  await using fromOnnx = await loadEncoder("english");
  await using built = await loadEncoder(safetensors);
  const expected = await fromOnnx.encode(TEXTS, 64);
  (await built.encode(TEXTS, 64)).forEach((vector, index) => assert(cosine(vector, expected[index]) > 0.95));
});

Deno.test("a folder's pooling config is followed", { ignore }, async () => {
  await using space = workspace();
  cpSync(english, space.path, { recursive: true });
  Deno.mkdirSync(join(space.path, "1_Pooling"));
  space.write("1_Pooling/config.json", '{"pooling_mode_cls_token": true, "pooling_mode_mean_tokens": false}');
  await using byFirst = await loadEncoder(space.path);
  await using byMean = await loadEncoder("english");
  const similarity = cosine((await byFirst.encode(TEXTS, 64))[0], (await byMean.encode(TEXTS, 64))[0]);
  assert(similarity > 0.2 && similarity < 0.9, String(similarity));
});

Deno.test("an unsupported model is refused with the reason", async () => {
  const bert = { "config.json": '{"model_type": "bert"}', "tokenizer.json": "{}", "model.safetensors": "" };
  const cases = [
    [{}, /has no config.json/],
    [{ ...bert, "config.json": "{" }, /Cannot use .* JSON/],
    [{ ...bert, "config.json": '{"model_type": "mpnet"}' }, /no ONNX file, and is not a plain BERT/],
    [{ ...bert, "modules.json": '[{"type": "sentence_transformers.models.Dense"}]' }, /needs the module .*Dense/],
    [{ ...bert, "1_Pooling/config.json": '{"pooling_mode_max_tokens": true}' }, /its pooling is max/],
    ...english ? [[bert, /weights are cut short/], [{ ...bert, "onnx/model_quantized.onnx": "x" }, /Cannot use/]] : [],
  ];
  for (const [files, message] of cases) {
    await using space = workspace();
    for (const folder of ["1_Pooling", "onnx"]) Deno.mkdirSync(join(space.path, folder));
    for (const [name, content] of Object.entries(files)) space.write(name, content);
    await assert.rejects(loadEncoder(space.path), { name: "InputError", message });
  }
});

Deno.test("crawls share an encoder until the last is dismissed", { ignore }, async () => {
  const encoders = new SharedEncoders();
  const encoder = await encoders.acquire("english", "first");
  assert.equal(await encoders.acquire("english", "second"), encoder);
  await encoders.release("first");
  assert.equal((await encoder.encode(["tern"], 8)).length, 1);
  await encoders.release("second");
  await assert.rejects(encoder.encode(["tern"], 8), /disposed/);
});

Deno.test("cached vectors are kept apart by maxTokens, and need no model", { ignore }, async () => {
  const encoder = withVectorCache(await loadEncoder("english"));
  const whole = await encoder.encode(TEXTS, 64);
  assert.notDeepEqual(await encoder.encode(TEXTS, 1), whole);
  await encoder[Symbol.asyncDispose]();
  assert.deepEqual(await encoder.encode([TEXTS[2], TEXTS[0], TEXTS[2]], 64), [whole[2], whole[0], whole[2]]);
});
