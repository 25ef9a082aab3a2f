import { messageOf } from "../../core/errors.ts";
import { catchUp, isCurrent } from "../../core/search/update.ts";
import { INDEX_FILE, isIntact } from "../../core/store/folder.ts";
import { SearchIndex } from "../../core/store/search_index.ts";
import { SQLITE_DAMAGE } from "../../core/store/storage_errors.ts";
import type { Store } from "../../core/store/store.ts";

/** SQLite's words for a file that cannot be written. */
const UNWRITABLE = /readonly|unable to open|disk is full|disk I\/O/i;
const PROGRESS_MS = 2000;

/** Calls `use` with the crawl's search index, once that has every stored text. */
export function withCurrentIndex<Result>(
  store: Store,
  notify: (message: string) => void,
  use: (index: SearchIndex) => Result,
): Result {
  const attempt = (open: () => SearchIndex): Result => {
    using index = open();
    update(index, store, notify);
    return use(index);
  };
  try {
    return attempt(() => SearchIndex.open(store.dir));
  } catch (error) {
    if (SQLITE_DAMAGE.test(messageOf(error))) {
      // SQLite does not say which file it means.
      if (!isIntact(store.dir)) throw error;
      SearchIndex.remove(store.dir);
      return attempt(() => SearchIndex.open(store.dir));
    }
    if (!UNWRITABLE.test(messageOf(error))) throw error;
    return attempt(() => {
      const stored = SearchIndex.openReadOnly(store.dir);
      if (stored && isCurrent(stored, store.textLog)) return stored;
      stored?.[Symbol.dispose]();
      notify(`warning: ${INDEX_FILE} cannot be written in ${store.dir}, so the pages are indexed in memory.`);
      return SearchIndex.inMemory();
    });
  }
}

function update(index: SearchIndex, { textLog }: Store, notify: (message: string) => void): void {
  let saidAt = -Infinity;
  for (const left of catchUp(index, textLog)) {
    if (!left || performance.now() - saidAt < PROGRESS_MS) continue;
    saidAt = performance.now();
    notify(`Indexing for search: ${left.toLocaleString("en")} pages to go. If this is stopped, it goes on from here.`);
  }
}
