import { Buffer } from "node:buffer";
import { FetchError } from "../fetch_error.ts";
import { type Coding, decompress, decompressStart, gunzipStrictly } from "./compression.ts";
import { type FetchRequest, type FetchResponse, type HeaderLines, headerValues } from "./fetcher.ts";

const CODINGS = new Map<string, Coding>([
  ["gzip", "gzip"],
  ["x-gzip", "gzip"],
  ["deflate", "deflate"],
  ["br", "br"],
  ["zstd", "zstd"],
]);
const MAX_CODINGS = 4;

/** The codings in the order applied (RFC 9110 §8.4). Labels such as `none` and `utf-8` are ignored, as browsers do. */
export function codingsOf(headers: HeaderLines): Coding[] {
  const labels = headerValues(headers, "content-encoding").flatMap((line) => line.toLowerCase().split(","));
  return labels.flatMap((label) => CODINGS.get(label.trim()) ?? []);
}

/** Buffers a body as it arrives and decodes its Content-Encoding, within the request's size limit. */
export class BodyCollector {
  readonly #request: FetchRequest;
  readonly #codings: Coding[];
  readonly #maxWireBytes: number;
  readonly #chunks: Uint8Array[] = [];
  #wireBytes = 0;

  /** Throws a `FetchError` if the body is declared too long, or has too many codings. */
  constructor(request: FetchRequest, codings: Coding[], declaredBytes: number) {
    this.#request = request;
    this.#codings = codings;
    // Compression makes random bytes a little longer.
    this.#maxWireBytes = codings.length ? Math.ceil(request.maxBytes * 1.01) + 1024 : request.maxBytes;
    if (codings.length > MAX_CODINGS) throw new FetchError("bad-encoding", `more than ${MAX_CODINGS} content codings`);
    if (declaredBytes > this.#maxWireBytes) this.#throwUnlessTruncating();
  }

  get wireBytes(): number {
    return this.#wireBytes;
  }

  /** Whether reading should stop. */
  get isFull(): boolean {
    return this.#wireBytes > this.#maxWireBytes;
  }

  add(chunk: Uint8Array): void {
    this.#chunks.push(chunk);
    this.#wireBytes += chunk.length;
  }

  async decode(): Promise<Pick<FetchResponse, "body" | "gzipped">> {
    const sent = Buffer.concat(this.#chunks);
    const { maxBytes } = this.#request;
    const gunzipped = this.#codings.join() === "gzip" && !this.isFull ? gunzipStrictly(sent, maxBytes) : undefined;
    const bytes = gunzipped ?? await this.#undoCodings(sent);
    if (bytes.length > maxBytes) this.#throwUnlessTruncating();
    // A Buffer's `slice` does not copy, unlike that of the Uint8Array which callers expect.
    const body = new Uint8Array(bytes.buffer, bytes.byteOffset, Math.min(bytes.length, maxBytes));
    return { body, gzipped: gunzipped && sent };
  }

  async #undoCodings(bytes: Uint8Array): Promise<Uint8Array> {
    let isPartial = this.isFull;
    if (isPartial) this.#throwUnlessTruncating();
    for (const coding of this.#codings.toReversed()) {
      const whole = isPartial ? undefined : decompress(coding, bytes, this.#maxWireBytes);
      if (!whole) this.#throwUnlessTruncating();
      isPartial = !whole;
      bytes = whole ?? await decompressStart(coding, bytes, this.#maxWireBytes);
    }
    return bytes;
  }

  #throwUnlessTruncating(): void {
    const { truncate, maxBytes } = this.#request;
    if (!truncate) throw new FetchError("too-large", `the body has more than ${maxBytes} bytes`);
  }
}
