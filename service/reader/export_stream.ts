import { UserError } from "../../core/errors.ts";
import { exportStream, type StreamedExport } from "../../core/export/export.ts";
import { checkRecordsIntact, explainCrawlFileError } from "../../core/store/damage.ts";
import { openForReading } from "../../core/store/folder.ts";

export type { StreamedExport };

/** While an export is open, SQLite cannot checkpoint, so a running crawl's log only grows. */
const IDLE_TIMEOUT_MS = 60_000;

/**
 * Reads a chunk only when the last was taken. The stream fails if none is taken for `idleTimeoutMs`, by default 60 s.
 * The first is read at once, so that an export that cannot begin rejects before a response has started.
 */
export async function openExportStream(
  dir: string,
  request: StreamedExport,
  idleTimeoutMs: number = IDLE_TIMEOUT_MS,
): Promise<ReadableStream<Uint8Array>> {
  const chunks = chunksOf(dir, request);
  let first: IteratorResult<Uint8Array> | undefined = await chunks.next();
  let timer: ReturnType<typeof setTimeout> | undefined;
  async function cancel(): Promise<void> {
    await chunks.return(undefined);
    clearTimeout(timer);
  }
  return new ReadableStream({
    async pull(stream): Promise<void> {
      clearTimeout(timer);
      try {
        const { done, value } = first ?? await chunks.next();
        first = undefined;
        if (done) return stream.close();
        stream.enqueue(value);
      } catch (error) {
        // The server breaks the connection and logs this value, and an `Error` with its stack.
        return stream.error(error instanceof UserError ? `error: ${error.message}` : error);
      }
      timer = setTimeout(
        () => cancel().then(() => stream.error(new Error("The client stopped reading."))),
        idleTimeoutMs,
      );
    },
    cancel,
  }, { highWaterMark: 0 });
}

async function* chunksOf(dir: string, request: StreamedExport): AsyncGenerator<Uint8Array> {
  using store = await openForReading(dir);
  try {
    checkRecordsIntact(store, request.what, dir);
    yield* exportStream(store, request, false);
  } catch (error) {
    throw explainCrawlFileError(error, dir);
  }
}
