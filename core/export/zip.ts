import { deflateSync, Zip, ZipPassThrough } from "fflate";
import { JobError } from "../errors.ts";
import type { ValueReader } from "../fields/value_reader.ts";
import { markdownPath } from "./file_name.ts";
import { markdownFile } from "./markdown.ts";
import type { ArchivedPage } from "./records.ts";

/** Offsets in a zip without the Zip64 extension have 32 bits. */
const MAX_BYTES = 2 ** 32 - 1;
/** The earliest and the latest year that the library can write. */
const TIMES = { least: Date.UTC(1980, 0, 3), most: Date.UTC(2099, 0) };

/** The archive holds on to each entry until its end, and the library's own would keep its compressor's buffers. */
class WholeEntry extends ZipPassThrough {
  /** Deflate. */
  override compression = 8;
  /** Unix, with the mode of a plain file. From any other system, `unzip` misreads names in UTF-8. */
  override os = 3;
  override attrs = 0o100644 << 16;

  protected override process(whole: Uint8Array): void {
    this.ondata(null, deflateSync(whole), true);
  }
}

/** The files of a Markdown folder as a zip. `checkExport` has limited their number. */
export async function* encodeMarkdownZip(
  pages: Iterable<ArchivedPage>,
  reader: ValueReader,
): AsyncGenerator<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    bytes += chunk.length;
    chunks.push(chunk);
  });
  for (const page of pages) {
    const { url, fetchedAt } = page.record;
    const entry = new WholeEntry(markdownPath(url).join("/"));
    entry.mtime = Math.min(Math.max(Date.parse(fetchedAt), TIMES.least), TIMES.most);
    zip.add(entry);
    entry.push(new TextEncoder().encode(await markdownFile(page, reader)), true);
    if (bytes > MAX_BYTES) throw new JobError("A zip holds at most 4 GB. Export fewer pages, or export to a folder.");
    yield* chunks.splice(0);
  }
  zip.end();
  yield* chunks;
}
