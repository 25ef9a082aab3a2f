import { exportStream } from "../../core/export/export.ts";
import { openForReading } from "../../core/store/folder.ts";

/** A request for an export in a format that is one stream of bytes. */
export type StreamedExport = Parameters<typeof exportStream>[1];

/** While an export is open, SQLite cannot checkpoint, so a running crawl's log only grows. */
const IDLE_TIMEOUT_MS = 60_000;

/** Reads a chunk only when the last was taken. The stream fails if none is taken for `idleTimeoutMs`, by default 60 s. */
export function openExportStream(
  dir: string,
  request: StreamedExport,
  idleTimeoutMs: number = IDLE_TIMEOUT_MS,
): ReadableStream<Uint8Array> {
  const chunks = chunksOf(dir, request);
  let timer: ReturnType<typeof setTimeout> | undefined;
  async function cancel(): Promise<void> {
    await chunks.return(undefined);
    clearTimeout(timer);
  }
  return new ReadableStream({
    async pull(stream): Promise<void> {
      clearTimeout(timer);
      const { done, value } = await chunks.next();
      if (done) return stream.close();
      timer = setTimeout(
        () => cancel().then(() => stream.error(new Error("The client stopped reading."))),
        idleTimeoutMs,
      );
      stream.enqueue(value);
    },
    cancel,
  }, { highWaterMark: 0 });
}

async function* chunksOf(dir: string, request: StreamedExport): AsyncGenerator<Uint8Array> {
  using store = await openForReading(dir);
  yield* exportStream(store.corpus, request, false);
}
