// The part of the migration from release 0.1 that SQL cannot do.
import { Buffer } from "node:buffer";
import { FetchError } from "../fetch_error.ts";
import type { HeaderLines } from "../http/fetcher.ts";
import { parseResponse } from "../parse/parse.ts";
import { headerSignals, type Signals } from "../rights/signals.ts";
import { unpack } from "../util/packing.ts";
import type { Store } from "./store.ts";

const BATCH = 200;
/** Few pages have either word, and the others need not be parsed. */
const SIGN = /noai|tdm-reservation/i;

/** Reads what the stored responses say of their use. It commits in batches, so it goes on after a kill. */
export async function readStoredSignals(store: Store): Promise<void> {
  for (let pages; (pages = store.rights.unread(BATCH)).length;) {
    const signals: Signals[] = [];
    for (const { url, headers, body } of pages) signals.push(await signalsOf(url, JSON.parse(headers), unpack(body)));
    store.transaction(() => {
      pages.forEach((page, index) => store.rights.setSignals(page, () => signals[index]));
      store.rights.markRead(pages.length);
    });
  }
}

async function signalsOf(url: string, headers: HeaderLines, body: Uint8Array): Promise<Signals> {
  const ofHeaders = headerSignals(headers);
  if (!SIGN.test(Buffer.from(body.buffer, body.byteOffset, body.length).toString("latin1"))) return ofHeaders;
  try {
    return { ...(await parseResponse(url, headers, body, "html")).signals, ...ofHeaders };
  } catch (error) {
    if (error instanceof FetchError) return ofHeaders;
    throw error;
  }
}
