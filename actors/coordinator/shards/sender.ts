import { now } from "../../../core/util/clock.ts";
import type { Broker } from "../../transports/nats_broker.ts";
import { encodeMessage } from "../../message_pack.ts";
import type { Member } from "./member.ts";
import type { Mail } from "./messages.ts";
import { BATCH_BYTES } from "./router.ts";

/** The most messages that wait on the broker for one shard from one other. The rest wait in the outbox. */
const WINDOW = 64;
/** A running shard that commits none of its batches for this long has not got them. */
const RESEND_MS = 10_000;

/**
 * Sends the outbox's batches to one shard over one connection. A batch stays in the outbox until that shard's state
 * shows it as committed, so whatever the broker loses is sent again.
 */
export class Sender {
  /** The last serial of each message that is sent and not yet committed. */
  #underWay: number[] = [];
  #committed = 0;
  #progressAt = now();

  constructor(private readonly broker: Broker, private readonly member: Member, private readonly to: number) {}

  /** `committed` is the last serial that the receiver is known to have committed. */
  async send(committed: number, isRunning: boolean): Promise<void> {
    const { broker, member, member: { outbox, place: { index: from }, record: { folder, sent } }, to } = this;
    if (committed > this.#committed || !isRunning || !this.#underWay.length) this.#progressAt = now();
    this.#committed = Math.max(committed, this.#committed);
    const isLost = now() - this.#progressAt > RESEND_MS;
    this.#underWay = isLost ? [] : this.#underWay.filter((serial) => serial > this.#committed);
    if (isLost) this.#progressAt = now();
    // Batches that are stored meanwhile wait for the next call, so that messages stay large.
    const last = sent[to];
    while (this.#underWay.length < WINDOW && this.#sentThrough < last) {
      member.checkInUse();
      const batches = outbox.after(to, this.#sentThrough, BATCH_BYTES);
      if (!batches.length) return;
      const mail: Mail = { from, folder, first: batches[0].serial, batches: batches.map(({ body }) => body) };
      this.#underWay.push(batches.at(-1)!.serial);
      await broker.send(to, encodeMessage(mail));
    }
  }

  get #sentThrough(): number {
    return this.#underWay.at(-1) ?? this.#committed;
  }
}
