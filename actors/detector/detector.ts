import { messageOf } from "../../core/errors.ts";
import { decodeHtml } from "../../core/html/charset.ts";
import { headerValue } from "../../core/http/fetcher.ts";
import { unpack } from "../../core/packing.ts";
import { compareVersions } from "../../ml/change/compare.ts";
import { Mailbox } from "../mailbox.ts";
import { type Compared, type Pairs, pairsSchema, type ToCoordinator } from "../messages.ts";
import type { Transport } from "../transports/transport.ts";

type Pair = Pairs["pairs"][number];

/** The change detector: says how two versions of a page differ, and whether a reader would care. It keeps nothing. */
export class ChangeDetector {
  readonly #mailbox: Mailbox<Pairs, ToCoordinator>;

  constructor(transport: Transport, onError: (error: unknown) => void) {
    this.#mailbox = new Mailbox(transport, pairsSchema);
    this.#mailbox.listen({
      message: ({ crawl, id, pairs }, { from }) =>
        this.#mailbox.send(from, { type: "compared", crawl, id, changes: pairs.map(compare) }),
      error: onError,
    });
  }

  close(): Promise<void> {
    return this.#mailbox.close();
  }
}

function compare({ url, before, after }: Pair): Compared["changes"][number] {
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
