import type { Database } from "./database.ts";

/** The vectors of one page's passages, at one byte a dimension. Without `data`, the stored ones still hold. */
export interface PageVectors {
  pageId: number;
  serial: number;
  hash: string;
  data?: Int8Array;
}

/** The signs of many vectors, and the page of each. */
export interface Signs {
  pageIds: Int32Array;
  bits: Int32Array;
}

/** The search index's vectors, for a crawl with a sentence encoder. */
export class VectorTable {
  constructor(private readonly db: Database) {}

  /** The serial number of the last text that was encoded. */
  get last(): number {
    return this.db.value<number>("SELECT max(serial) FROM vectors") ?? 0;
  }

  hashOf(pageId: number): string | undefined {
    return this.db.value("SELECT hash FROM vectors WHERE page_id = ?", pageId);
  }

  of(pageId: number): Int8Array | undefined {
    const blob = this.db.value<Uint8Array>("SELECT data FROM vectors WHERE page_id = ?", pageId);
    return blob && new Int8Array(blob.buffer, blob.byteOffset, blob.length);
  }

  add(pages: PageVectors[], { pageIds, bits }: Signs): void {
    const bytesOf = ({ buffer }: ArrayBufferView): Uint8Array => new Uint8Array(buffer);
    this.db.transaction(() => {
      for (const { pageId, serial, hash, data } of pages) {
        if (data) this.db.run("REPLACE INTO vectors VALUES (?, ?, ?, ?)", pageId, serial, hash, bytesOf(data));
        else this.db.run("UPDATE vectors SET serial = ? WHERE page_id = ?", serial, pageId);
      }
      if (pageIds.length) this.db.run("INSERT INTO signs VALUES (?, ?)", bytesOf(pageIds), bytesOf(bits));
    });
  }

  /** Those of earlier versions of a page are among them. */
  *signs(): Generator<Signs> {
    for (const row of this.db.stream<Record<"page_ids" | "bits", Uint8Array>>("SELECT * FROM signs")) {
      yield { pageIds: new Int32Array(row.page_ids.slice().buffer), bits: new Int32Array(row.bits.slice().buffer) };
    }
  }
}
