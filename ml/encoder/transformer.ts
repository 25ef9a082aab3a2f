// Runs a model's layers, from an ONNX file or from safetensors.
import { join } from "node:path";
import { BERT_INPUT, BERT_OUTPUT, bertGraph } from "./bert_graph.ts";
import type { InstalledModel } from "./install.ts";
import { SAFETENSORS_FILE } from "./model_files.ts";
import type { Runtime, Tensor } from "./runtime.ts";
import { Safetensors } from "./safetensors.ts";

/** Takes the token ids of texts of one length. Gives a tensor of texts × tokens × dimensions. */
export type Transformer = (batch: number[][]) => Promise<Tensor>;

const TOKEN_OUTPUTS = ["last_hidden_state", "token_embeddings"];

/** Loads a model's weights. `cleanup` releases them. */
export function loadTransformer(
  model: InstalledModel,
  runtime: Runtime,
  cleanup: AsyncDisposableStack,
): Promise<Transformer> {
  return (model.weights === SAFETENSORS_FILE ? loadBert : loadOnnx)(model, runtime, cleanup);
}

async function loadOnnx(model: InstalledModel, runtime: Runtime, cleanup: AsyncDisposableStack): Promise<Transformer> {
  const session = await runtime.createSession(join(model.dir, model.weights));
  cleanup.defer(() => session.release());
  const output = TOKEN_OUTPUTS.find((name) => session.outputNames.includes(name));
  if (!output) throw new Error(`its ONNX file has no output ${TOKEN_OUTPUTS.join(" or ")}`);
  return async (batch) => {
    const ids = BigInt64Array.from(batch.flat(), BigInt);
    const values: Record<string, BigInt64Array> = {
      input_ids: ids,
      attention_mask: new BigInt64Array(ids.length).fill(1n),
      token_type_ids: new BigInt64Array(ids.length),
    };
    const inputs = session.inputNames.filter((name) => name in values)
      .map((name) => [name, new runtime.Tensor(values[name], [batch.length, batch[0].length])]);
    return (await session.run(Object.fromEntries(inputs), [output]))[output];
  };
}

/** The word embeddings are most of the file, so they stay on disk, and their rows are read on demand. */
async function loadBert(model: InstalledModel, runtime: Runtime, cleanup: AsyncDisposableStack): Promise<Transformer> {
  const file = cleanup.use(new Safetensors(join(model.dir, model.weights)));
  const prefix = file.has("bert.embeddings.word_embeddings.weight") ? "bert." : "";
  const read = (name: string, row?: number): Float32Array => file.read(prefix + name, row);
  const session = await runtime.createSession(runtime.encodeModel(bertGraph(model.config, read)));
  cleanup.defer(() => session.release());
  const positions = read("embeddings.position_embeddings.weight");
  const type = read("embeddings.token_type_embeddings.weight", 0);
  const width = type.length;
  return async (batch) => {
    const { length } = batch[0];
    const sums = new Float32Array(batch.length * length * width);
    batch.flat().forEach((id, token) => {
      const word = read("embeddings.word_embeddings.weight", id);
      const position = token % length * width;
      for (let i = 0; i < width; i++) sums[token * width + i] = word[i] + positions[position + i] + type[i];
    });
    const inputs = { [BERT_INPUT]: new runtime.Tensor(sums, [batch.length, length, width]) };
    return (await session.run(inputs, [BERT_OUTPUT]))[BERT_OUTPUT];
  };
}
