// Which files of a model Godwit reads, in a folder or in a repository on Hugging Face.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../core/errors.ts";

/** The fields of config.json that Godwit reads. */
export interface ModelConfig {
  model_type?: string;
  hidden_act?: string;
  position_embedding_type?: string;
  max_position_embeddings?: number;
  num_hidden_layers: number;
  num_attention_heads: number;
  layer_norm_eps?: number;
}

/** How a model is to be run. */
export interface ModelLayout {
  config: ModelConfig;
  /** The name of the file with the weights. */
  weights: string;
  /** Whether a text's vector is the mean of its tokens' vectors, or that of its first token. */
  pooling: "mean" | "cls";
}

/** The small files that say what a model is. Only the first is required. */
export const CONFIG_FILES = ["config.json", "modules.json", "1_Pooling/config.json", "tokenizer_config.json"];
/** The file with the vocabulary. */
export const TOKENIZER_FILE = "tokenizer.json";
/** The file with weights that have no graph. */
export const SAFETENSORS_FILE = "model.safetensors";

const QUANTIZED_FILES = [
  "onnx/model_quantized.onnx",
  Deno.build.arch === "aarch64" ? "onnx/model_qint8_arm64.onnx" : "onnx/model_quint8_avx2.onnx",
];
const FLOAT_FILES = ["onnx/model.onnx", "model.onnx"];

/** The content of a JSON file in `dir`, if it exists. */
export function readJson<Content extends object>(dir: string, file: string): Content | undefined {
  const path = join(dir, file);
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : undefined;
}

/**
 * Reads the `CONFIG_FILES` in `dir`, and chooses among the files that the model `has`. Throws an `InputError` if Godwit
 * cannot run it.
 */
export function layoutOf(model: string, dir: string, has: (file: string) => boolean): ModelLayout {
  for (const file of ["config.json", TOKENIZER_FILE]) if (!has(file)) throw unsupported(model, `it has no ${file}`);
  const config = readJson<ModelConfig>(dir, "config.json")!;
  const { model_type: type, hidden_act: activation = "gelu", position_embedding_type: positions = "absolute" } = config;
  const isBert = type === "bert" && activation === "gelu" && positions === "absolute";
  // Safetensors are quantized on loading, so they run faster than an ONNX file of floats.
  const weights = [...QUANTIZED_FILES, ...isBert ? [SAFETENSORS_FILE] : [], ...FLOAT_FILES].find(has);
  if (!weights) {
    const needed = isBert ? `neither an ONNX file nor ${SAFETENSORS_FILE}` : "no ONNX file, and is not a plain BERT";
    throw unsupported(model, `it has ${needed}`);
  }
  const modules = readJson<{ type: string }[]>(dir, "modules.json") ?? [];
  const extra = modules.find(({ type }) => !/\.(Transformer|Pooling|Normalize)$/.test(type));
  if (extra) throw unsupported(model, `it needs the module ${extra.type}`);
  return { config, weights, pooling: poolingOf(model, dir) };
}

/** The error for a model that Godwit cannot run. */
export function unsupported(model: string, reason: string, cause?: unknown): InputError {
  const advice = "Use multilingual, english, or a sentence encoder that is a BERT or has an ONNX file.";
  return new InputError(`Cannot use ${model} as an encoder: ${reason}. ${advice}`, { field: "encoder", cause });
}

function poolingOf(model: string, dir: string): ModelLayout["pooling"] {
  const config = readJson<Record<string, unknown>>(dir, "1_Pooling/config.json") ?? {};
  const modes = Object.keys(config).filter((key) => key.startsWith("pooling_mode_") && config[key]);
  const mode = config.pooling_mode ?? (modes.join(" and ").replaceAll(/pooling_mode_|_tokens?/g, "") || "mean");
  if (mode !== "mean" && mode !== "cls") throw unsupported(model, `its pooling is ${mode}, and not mean or cls`);
  return mode;
}
