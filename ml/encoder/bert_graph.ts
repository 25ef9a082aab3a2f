// Builds BERT's layers as an ONNX model, with 8-bit weights.
import type { ModelConfig } from "./model_files.ts";

/** A model's tensors, by their names in a plain `BertModel`. */
export type ReadTensor = (name: string) => Float32Array;

/** The graph's input: each token's word, position and type embeddings, added up. Texts are of one length. */
export const BERT_INPUT = "embeddings";
/** The graph's output: a vector for each token. */
export const BERT_OUTPUT = "last_hidden_state";

/** The operators that ONNX Runtime adds to the standard ones. */
const CONTRIB = "com.microsoft";
const DATA_TYPES = { float: 1, int8: 3 };
const ATTRIBUTE_TYPES = { float: 1, int: 2 };
/** Half of the 8-bit range: with all of it, sums of products overflow on x86 processors that lack VNNI. */
const MAX_WEIGHT = 64;

/** The `ModelProto` of a BERT, from its embeddings' normalization on. */
export function bertGraph(config: ModelConfig, read: ReadTensor): object {
  const nodes: object[] = [];
  const initializers: object[] = [];
  const epsilon = { name: "epsilon", type: ATTRIBUTE_TYPES.float, f: config.layer_norm_eps ?? 1e-12 };
  const heads = { name: "num_heads", type: ATTRIBUTE_TYPES.int, i: config.num_attention_heads };

  function node(domain: string, opType: string, input: string[], ...attribute: object[]): string {
    const output = `node${nodes.length}`;
    nodes.push({ domain, opType, input, attribute, output: [output] });
    return output;
  }

  function constant(values: Float32Array | Int8Array, dims = [values.length]): string {
    const name = `constant${initializers.length}`;
    const dataType = values instanceof Int8Array ? DATA_TYPES.int8 : DATA_TYPES.float;
    initializers.push({ name, dims, dataType, rawData: new Uint8Array(values.buffer) });
    return name;
  }

  function linear(input: string, name: string): string {
    const bias = read(`${name}.bias`);
    const { matrix, scales } = quantize(read(`${name}.weight`), bias.length);
    const weights = constant(matrix, [matrix.length / bias.length, bias.length]);
    return node(CONTRIB, "DynamicQuantizeMatMul", [input, weights, constant(scales), "", constant(bias)]);
  }

  function normalize(input: string, name: string): string {
    const parameters = ["weight", "bias"].map((part) => constant(read(`${name}.LayerNorm.${part}`)));
    return node("", "LayerNormalization", [input, ...parameters], epsilon);
  }

  function residual(input: string, skipped: string, name: string): string {
    return normalize(node("", "Add", [linear(input, `${name}.dense`), skipped]), name);
  }

  let state = normalize(BERT_INPUT, "embeddings");
  for (let index = 0; index < config.num_hidden_layers; index++) {
    const layer = `encoder.layer.${index}`;
    const projections = ["query", "key", "value"].map((part) => linear(state, `${layer}.attention.self.${part}`));
    state = residual(node(CONTRIB, "MultiHeadAttention", projections, heads), state, `${layer}.attention.output`);
    state = residual(node(CONTRIB, "Gelu", [linear(state, `${layer}.intermediate.dense`)]), state, `${layer}.output`);
  }
  nodes.push({ opType: "Identity", input: [state], output: [BERT_OUTPUT] });

  const type = { tensorType: { elemType: DATA_TYPES.float } };
  return {
    irVersion: 8,
    opsetImport: [{ domain: "", version: 17 }, { domain: CONTRIB, version: 1 }],
    graph: {
      name: "bert",
      node: nodes,
      initializer: initializers,
      input: [{ name: BERT_INPUT, type }],
      output: [{ name: BERT_OUTPUT, type }],
    },
  };
}

/** Rounds a matrix that has a row for each output to 8 bits, with a scale for each output, and transposes it. */
function quantize(weights: Float32Array, outputs: number): { matrix: Int8Array; scales: Float32Array } {
  const inputs = weights.length / outputs;
  const matrix = new Int8Array(weights.length);
  const scales = new Float32Array(outputs);
  for (let output = 0; output < outputs; output++) {
    const row = weights.subarray(output * inputs, (output + 1) * inputs);
    let largest = 0;
    for (let input = 0; input < inputs; input++) largest = Math.max(largest, Math.abs(row[input]));
    const scale = scales[output] = largest / MAX_WEIGHT || 1;
    for (let input = 0; input < inputs; input++) matrix[input * outputs + output] = Math.round(row[input] / scale);
  }
  return { matrix, scales };
}
