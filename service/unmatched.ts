import { setImmediate as nextTurn } from "node:timers/promises";
import type { Selectors } from "../core/fields/selectors.ts";
import { ValueReader } from "../core/fields/value_reader.ts";
import { openForReading } from "../core/store/folder.ts";

/** A large crawl is judged by the pages that can be read in this time. */
const SEARCH_MS = 5000;

/** Warnings of the selectors that match none of the kept pages. It stops reading once each has matched. */
export async function unmatchedWarnings(dir: string, selectors: Selectors): Promise<string[]> {
  using store = await openForReading(dir);
  const reader = new ValueReader(selectors);
  const deadline = performance.now() + SEARCH_MS;
  for (const { record: { url }, headers, body } of store.corpus.shuffledPages()) {
    if (performance.now() > deadline) {
      return reader.warnings.map((warning) => `${warning} Only a sample was read; an export reads all.`);
    }
    await reader.read({ url, headers, body });
    if (!reader.hasUnmatched) break;
    await nextTurn();
  }
  return reader.warnings;
}
