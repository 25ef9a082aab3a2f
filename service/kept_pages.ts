import { setTimeout as sleep } from "node:timers/promises";
import type { PageRecord } from "../core/export/records.ts";
import { pageRecord } from "../core/export/values.ts";
import { selectorsOf } from "../core/fields/selectors.ts";
import { ValueReader } from "../core/fields/value_reader.ts";
import { openForReading } from "../core/store/folder.ts";

const BATCH = 500;
const POLL_MS = 200;

/** Yields each page that the crawl in `dir` keeps, once, until `ended` has settled and none is left. */
export async function* keptPages(dir: string, ended: Promise<unknown>): AsyncGenerator<PageRecord> {
  using store = await openForReading(dir);
  const { corpus } = store;
  const reader = new ValueReader(selectorsOf(store.plan));
  const yielded = new Set<number>();
  let isOver = false;
  ended.catch(() => {}).then(() => isOver = true);

  async function* after(id: number): AsyncGenerator<PageRecord, number> {
    for (let batch; (batch = store.pages.keptAfter(id, BATCH)).length; id = batch.at(-1)!.id) {
      for (const kept of batch.filter((kept) => !yielded.has(kept.id))) {
        yielded.add(kept.id);
        yield await pageRecord(corpus.archivedPage(kept.url)!, reader);
      }
    }
    return id;
  }

  for (let last = 0; !isOver; await sleep(POLL_MS)) last = yield* after(last);
  // From the start again, for the pages that a later model found relevant.
  yield* after(0);
  await ended;
}
