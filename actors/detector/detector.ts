import { LRUCache } from "lru-cache";
import { messageOf } from "../../core/errors.ts";
import { isDocument } from "../../core/parse/formats.ts";
import { formatOf } from "../../core/parse/identify.ts";
import { responseAsHtml } from "../../core/parse/parse.ts";
import { unpack } from "../../core/util/packing.ts";
import { compareDocuments, compareVersions } from "../../ml/change/compare.ts";
import { Mailbox } from "../mailbox.ts";
import type { ToCoordinator } from "../messages.ts";
import type { Transport } from "../transports/transport.ts";
import { type CompareRequest, compareRequestSchema, type CompareResult } from "./messages.ts";

type VersionPair = CompareRequest["pairs"][number];

const CACHED_ANSWERS = 16;

/** The change detector: says how two versions of a page differ, and whether a reader would care. */
export class ChangeDetector {
  readonly #mailbox: Mailbox<CompareRequest, ToCoordinator>;
  /** A request that takes long is sent again, and must not be computed again. */
  readonly #answers = new LRUCache<string, Promise<CompareResult["changes"]>>({ max: CACHED_ANSWERS });

  /** `onError` is for a failed transport. A pair that cannot be compared counts as a significant change. */
  constructor(transport: Transport, onError: (error: unknown) => void) {
    this.#mailbox = new Mailbox(transport, compareRequestSchema);
    this.#mailbox.listen({
      message: (request, { from }) => void this.#answer(request, from).catch(onError),
      error: onError,
    });
  }

  close(): Promise<void> {
    return this.#mailbox.close();
  }

  async #answer({ crawl, id, pairs }: CompareRequest, to: string): Promise<void> {
    const key = `${crawl} ${id}`;
    const changes = this.#answers.get(key) ?? Array.fromAsync(pairs, compare);
    this.#answers.set(key, changes);
    this.#mailbox.send(to, { type: "compared", crawl, id, changes: await changes });
  }
}

async function compare({ url, before, after }: VersionPair): Promise<CompareResult["changes"][number]> {
  try {
    const [old, now] = await Array.fromAsync([before, after], (version) => readVersion(url, version));
    return (old.isDocument && now.isDocument ? compareDocuments : compareVersions)(url, old.html, now.html) ?? null;
  } catch (error) {
    // Better a false alarm than a change that nobody hears of.
    return { kinds: ["content"], significant: true, diff: `The versions could not be compared: ${messageOf(error)}` };
  }
}

async function readVersion(
  url: string,
  { headers, body }: VersionPair["before"],
): Promise<{ html: string; isDocument: boolean }> {
  const bytes = unpack(body);
  return { html: await responseAsHtml(url, headers, bytes), isDocument: isDocument(formatOf(url, headers, bytes)) };
}
