import { ShardPageTable, type ShardRecord } from "../../../core/store/shard_tables.ts";
import type { Store } from "../../../core/store/store.ts";
import type { StoredSummary } from "../../../core/store/summaries.ts";
import { packLinks } from "../../../core/page_summary.ts";
import type { TrainingRequest } from "../../messages.ts";
import { encodeMessage } from "../../message_pack.ts";
import { decoded, type ItemOf, sharedPageSchema } from "./messages.ts";
import { BATCH_BYTES, type Router } from "./router.ts";

/** Every page is shared until the whole crawl has this many. That is half of a training set. */
const EARLY_PAGES = 1000;
/** After that, a shard gets about one page from all the others for this many of its own, however many they are. */
const OWN_PAGES_PER_SHARED = 8;
/** Of this many pages in a row, the best is the one that is shared. */
const CHOICE = 3;
const READ_AT_ONCE = 256;
/** The ids of other shards' pages start here, above any URL's. */
const FIRST_ID = 2 ** 40;

/** Sends other shards some pages to train on, and keeps theirs for the classifier. Examples are always sent. */
export class PageSharing {
  readonly table: ShardPageTable;

  constructor(
    private readonly store: Pick<Store, "db" | "summaries" | "starts">,
    private readonly router: Router,
    private readonly record: Pick<ShardRecord, "sharedThrough">,
  ) {
    this.table = new ShardPageTable(store.db);
  }

  /** Shares what is due of the pages that were stored since the last call. */
  share(pagesOfAllShards: number): void {
    const { store: { summaries }, record, router } = this;
    const stride = OWN_PAGES_PER_SHARED * (router.place.count - 1);
    const isEarly = pagesOfAllShards < EARLY_PAGES;
    const last = summaries.lastSerial;
    while (stride && record.sharedThrough < last) {
      if (isEarly || record.sharedThrough < summaries.lastExampleSerial) {
        const pages = summaries.after(record.sharedThrough, READ_AT_ONCE);
        for (const page of pages) if (isEarly || page.label) this.#send(page);
        record.sharedThrough = pages.at(-1)?.serial ?? last;
      } else if (record.sharedThrough + stride <= last) {
        const [best] = summaries.after(record.sharedThrough, CHOICE)
          .sort((a, b) => Math.max(...b.scores) - Math.max(...a.scores));
        if (best) this.#send(best);
        record.sharedThrough += stride;
      } else return;
    }
  }

  receive(page: ItemOf<"page">["page"]): void {
    // The label is stored so that clearing it makes this shard's learner forget the page.
    if (page.label) this.store.starts.setLabel(page.url, page.label);
    this.table.add(encodeMessage(page), page.label !== undefined);
  }

  /** The received pages after a serial, as the classifier takes them, and the serial of the last. */
  after(serial: number, limit: number): { pages: TrainingRequest["pages"]; through: number } {
    const rows = this.table.after(serial, limit);
    const pages = rows.map(({ serial, body }) => ({ ...decoded(sharedPageSchema, body), id: FIRST_ID + serial }));
    return {
      pages: pages.filter(({ url, label }) => !label || this.store.starts.labelOf(url)),
      through: rows.at(-1)?.serial ?? this.table.lastSerial,
    };
  }

  /** Whether an id that the classifier gives is that of another shard's page. */
  isForeign(id: number): boolean {
    return id >= FIRST_ID;
  }

  #send({ id: _, serial: __, ...page }: StoredSummary): void {
    const withoutLinks = page.links.length > BATCH_BYTES && { links: packLinks([]), followed: new Uint8Array() };
    this.router.broadcast({ type: "page", page: { ...page, title: page.title.slice(0, 500), ...withoutLinks } });
  }
}
