// Brings the search index up to date with the crawl file, one segment and one transaction at a time.
import type { SearchIndex, Segment } from "../store/search_index.ts";
import type { TextLog } from "../store/text_log.ts";
import { SegmentBuilder } from "./segment_builder.ts";

/** A segment ends at this many occurrences of terms, which take a few seconds to collect. A search reads each. */
const SEGMENT_SIZE = 8_000_000;
/** So that searches during a crawl leave no trail of tiny segments, each takes in those before it up to this size. */
const ABSORBED_SIZE = 400_000;

/** Whether the index has every text of this log. */
export function isCurrent(index: SearchIndex, log: TextLog): boolean {
  const last = index.segments().at(-1);
  return last ? isFrom(log, last) && last.id === log.last : log.last === 0;
}

/** Indexes the texts that have been written since. After each segment, yields how many are left. */
export function* catchUp(index: SearchIndex, log: TextLog, segmentSize: number = SEGMENT_SIZE): Generator<number> {
  const upTo = log.last;
  let segments = index.segments();
  if (segments.length && !isFrom(log, segments.at(-1)!)) index.clear();
  while ((segments = index.segments(), segments.at(-1)?.id ?? 0) < upTo) {
    let kept = segments.length;
    let pages = log.count(segments.at(-1)?.id ?? 0, upTo);
    for (let size = 0; kept > 0 && segments[kept - 1].pageIds.length <= pages; kept--) {
      if ((size += segments[kept - 1].size) > Math.min(ABSORBED_SIZE, segmentSize / 2)) break;
      pages += segments[kept - 1].pageIds.length;
    }
    const builder = new SegmentBuilder();
    for (const text of log.between(segments[kept - 1]?.id ?? 0, upTo)) {
      builder.add(text);
      if (builder.size >= segmentSize && text.serial > (segments.at(-1)?.id ?? 0)) break;
    }
    // The last texts may have been written again meanwhile.
    if (!builder.pageCount) return;
    const segment = builder.finish();
    if (segment.id <= (segments.at(-1)?.id ?? 0)) return;
    index.replace(segments, segments.slice(kept), segment);
    yield pages - builder.pageCount;
  }
}

/** Builds anew each segment that holds more outdated texts than current ones. Yields after each. */
export function* compact(index: SearchIndex, log: TextLog): Generator<void> {
  let after = 0;
  for (const segment of index.segments().slice(0, -1)) {
    if (2 * log.count(after, segment.id) < segment.pageIds.length) {
      const builder = new SegmentBuilder();
      for (const text of log.between(after, segment.id)) builder.add(text);
      index.replace(index.segments(), [segment], builder.pageCount ? builder.finish() : undefined);
      yield;
    }
    after = segment.id;
  }
}

function isFrom(log: TextLog, { id, stamp, pageIds }: Segment): boolean {
  return log.knows({ serial: id, stamp, pageId: pageIds.at(-1)! });
}
