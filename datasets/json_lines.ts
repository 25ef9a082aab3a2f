import { brotliDecompressSync } from "node:zlib";

/** The records of a JSON Lines file, which is under Brotli if its name ends in `.br`. */
export function readJsonLines<Row>(path: string): Row[] {
  const bytes = Deno.readFileSync(path);
  const text = new TextDecoder().decode(path.endsWith(".br") ? brotliDecompressSync(bytes) : bytes);
  return text.split("\n").filter((line) => line.trim()).map((line) => JSON.parse(line));
}
