import { messageOf } from "../../core/errors.ts";
import { decodeHtml } from "../../core/html/charset.ts";
import { headerValue } from "../../core/http/fetcher.ts";
import { unpack } from "../../core/util/packing.ts";
import { compareVersions } from "../../ml/change/compare.ts";
import { Mailbox } from "../mailbox.ts";
import { type CompareRequest, compareRequestSchema, type CompareResult, type ToCoordinator } from "../messages.ts";
import type { Transport } from "../transports/transport.ts";

type Pair = CompareRequest["pairs"][number];

const REMEMBERED = 16;

/** The change detector: says how two versions of a page differ, and whether a reader would care. */
export class ChangeDetector {
  readonly #mailbox: Mailbox<CompareRequest, ToCoordinator>;
  /** A request that took long is sent again, and must not be worked again. */
  #recent: CompareResult[] = [];

  constructor(transport: Transport, onError: (error: unknown) => void) {
    this.#mailbox = new Mailbox(transport, compareRequestSchema);
    this.#mailbox.listen({
      message: (request, { from }) => this.#mailbox.send(from, this.#answer(request)),
      error: onError,
    });
  }

  close(): Promise<void> {
    return this.#mailbox.close();
  }

  #answer({ crawl, id, pairs }: CompareRequest): CompareResult {
    const known = this.#recent.find((answer) => answer.crawl === crawl && answer.id === id);
    if (known) return known;
    this.#recent = [{ type: "compared", crawl, id, changes: pairs.map(compare) }, ...this.#recent.slice(0, REMEMBERED)];
    return this.#recent[0];
  }
}

function compare({ url, before, after }: Pair): CompareResult["changes"][number] {
  try {
    return compareVersions(url, htmlOf(before), htmlOf(after)) ?? null;
  } catch (error) {
    // Better a false alarm than a change that nobody hears of.
    return { kinds: ["content"], significant: true, diff: `The versions could not be compared: ${messageOf(error)}` };
  }
}

function htmlOf({ headers, body }: Pair["before"]): string {
  return decodeHtml(unpack(body), headerValue(headers, "content-type"));
}
