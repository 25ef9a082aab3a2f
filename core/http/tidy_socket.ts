import { Buffer } from "node:buffer";
import type { Socket } from "node:net";
import { Duplex } from "node:stream";
import { tidyHead } from "./tidy_head.ts";

export const MAX_HEAD_BYTES = 256 * 1024;

const HEAD_END = /\n\r?\n/;
/** Interim responses, asked for or not (RFC 9110 §15.2), and blank lines left over from the last body. */
const SKIPPED = /^\s*(?:HTTP\/\S+ +1\d\d|$)/;
const FINAL = /^\s*HTTP\/\S+ +[2-9]\d\d/;

/**
 * Stands between a socket and undici, whose parser has no lenient mode, and tidies the head of each response. Requests
 * are not pipelined, so a head is what comes first after a write.
 */
export class TidySocket extends Duplex {
  readonly #socket: Socket;
  /** What has arrived of the head, while one is awaited. */
  #head: string[] | undefined;
  #headBytes = 0;
  /** The blank line may begin in one chunk and end in the next. */
  #lastTwo = "";

  constructor(socket: Socket) {
    super({ decodeStrings: false });
    this.#socket = socket
      .on("data", (chunk: Buffer) => this.#receive(chunk))
      .on("end", () => this.push(null))
      .on("error", (error) => this.destroy(error))
      .on("close", () => socket.readableEnded || this.destroy());
  }

  ref(): void {
    this.#socket.ref();
  }

  unref(): void {
    this.#socket.unref();
  }

  /** Needs no back pressure, since the fetcher never pauses. */
  override _read(): void {}

  override _write(chunk: string, encoding: NodeJS.BufferEncoding, done: () => void): void {
    this.#awaitHead();
    this.#headBytes = 0;
    this.#socket.write(chunk, encoding);
    done();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.#socket.destroy();
    done(error);
  }

  #awaitHead(): void {
    this.#head = [];
    this.#lastTwo = "";
  }

  #receive(chunk: Buffer): void {
    let text = this.#head ? chunk.toString("latin1") : "";
    while (this.#head && text) {
      const searched = this.#lastTwo + text;
      const end = HEAD_END.exec(searched);
      const length = end ? end.index + end[0].length - this.#lastTwo.length : text.length;
      this.#head.push(text.slice(0, length));
      this.#lastTwo = searched.slice(-2);
      this.#headBytes += length;
      if (this.#headBytes > MAX_HEAD_BYTES) return void this.destroy(new Error("the head is too large"));
      if (!mayBeHttp(this.#head[0])) return void this.destroy(new Error("invalid HTTP"));
      text = text.slice(length);
      chunk = chunk.subarray(length);
      if (end) this.#passHead(this.#head.join(""));
    }
    if (chunk.length > 0) this.push(chunk);
  }

  #passHead(head: string): void {
    if (SKIPPED.test(head)) return this.#awaitHead();
    this.#head = undefined;
    if (FINAL.test(head)) this.push(Buffer.from(tidyHead(head), "latin1"));
    else this.destroy(new Error("invalid HTTP"));
  }
}

/** A server of another protocol might never send a blank line. */
function mayBeHttp(start: string): boolean {
  return "HTTP/".startsWith(start.slice(0, 16).trimStart().slice(0, 5));
}
