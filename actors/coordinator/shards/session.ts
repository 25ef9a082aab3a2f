import { now } from "../../../core/util/clock.ts";
import type { Broker, Entry } from "../../transports/nats_broker.ts";
import { encodeMessage } from "../../message_pack.ts";
import { agreeOnTerms, checkLimit, checkPlace, checkTerms } from "./admission.ts";
import { withGrant } from "./grants.ts";
import type { Member } from "./member.ts";
import { decoded, KEYS, type Ledger, ledgerSchema, type ShardState, stateSchema, termsSchema } from "./messages.ts";
import { Sender } from "./sender.ts";

/** The time between two messages of a kind: while all may wait for them, to a shard without work, and otherwise. */
const PACE_MS = { urgent: 50, hungry: 250, relaxed: 1000 };

/** A shard's work with the broker over one connection. It runs between steps, so it sees only committed state. */
export class Session {
  readonly #senders = new Map<number, { sender: Sender; sentAt: number }>();
  #revision = 0;
  #ledger!: { value: Ledger; revision: number };
  #published: { state: ShardState; at: number } | undefined;

  constructor(private readonly broker: Broker, private readonly member: Member) {
    broker.beforeWrite = () => member.sync();
  }

  /** Takes this shard's place. Throws a `UserError` if it may not. */
  async join(): Promise<void> {
    const { broker, member, member: { place, record, peers, terms } } = this;
    await agreeOnTerms(broker, place, terms, record.joinedWith?.options);
    this.#revision = await checkPlace(broker, place, record);
    // Writing the ledger also voids any write of an earlier connection that is still on its way.
    await this.#writeGrant();
    broker.answerAs(place.index);
    peers.forgetStates();
    await broker.watch((entry) => this.#onEntry(entry));
    await broker.receive(place.index, (message, ack) => member.mail.push({ message, ack }));
    for (const to of peers.indexes) {
      this.#senders.set(to, { sender: new Sender(broker, member, to), sentAt: -Infinity });
    }
  }

  /** Acknowledges what is committed, and sends what is due. */
  async exchange(): Promise<void> {
    const { member } = this;
    for (const ack of member.acks.splice(0)) ack();
    await Promise.all([this.#sendMail(), this.#settleGrant(), this.#publishIfDue()]);
  }

  /** Gives back what is unspent, and tells the others how the run has ended. */
  async leave(state: ShardState): Promise<void> {
    for (const ack of this.member.acks.splice(0)) ack();
    await Promise.all([this.#settleGrant(), this.#publish(state)]);
  }

  #onEntry({ key, value, revision, writtenAt }: Entry): void {
    const { member } = this;
    if (!value.length) throw new Error(`its key ${key} was deleted`);
    if (key === KEYS.terms) return checkTerms(member.terms, decoded(termsSchema, value));
    if (key === KEYS.ledger) return this.#noteLedger(decoded(ledgerSchema, value), revision);
    const shard = member.peers.indexes.find((shard) => key === KEYS.state(shard));
    if (shard !== undefined) member.hear(shard, decoded(stateSchema, value), writtenAt);
  }

  #noteLedger(value: Ledger, revision: number): void {
    if (revision < this.#ledger?.revision) return;
    this.#ledger = { value, revision };
    this.member.noteLedger(value);
  }

  async #sendMail(): Promise<void> {
    const { member, member: { peers, place } } = this;
    await Promise.all(Array.from(this.#senders, ([to, route]) => {
      const state = peers.states[to];
      // A busy shard sends as many messages a second to 200 busy ones as to two.
      const relaxedMs = state?.phase === "busy" ? PACE_MS.relaxed * place.count / 2 : PACE_MS.hungry;
      if (now() - route.sentAt < (member.isUrgent ? PACE_MS.urgent : relaxedMs)) return;
      route.sentAt = now();
      return route.sender.send(state?.received[place.index] ?? 0, peers.isRunning(to));
    }));
  }

  async #settleGrant(): Promise<void> {
    const { place: { index }, record, wanted } = this.member;
    const { value } = this.#ledger;
    const { granted, limit } = withGrant(value, index, record, wanted);
    const isSettled = granted[index] === value.granted[index] && granted[index] === record.granted;
    if (!isSettled || limit !== value.limit) await this.#writeGrant();
  }

  async #writeGrant(): Promise<void> {
    const { broker, member, member: { place, record } } = this;
    for (;;) {
      const entry = await broker.get(KEYS.ledger);
      member.checkInUse();
      if (!entry && this.#ledger) throw new Error("it has lost the crawl's budget");
      const before: Ledger = entry?.value.length
        ? decoded(ledgerSchema, entry.value)
        : { id: crypto.randomUUID(), limit: record.limit, granted: new Array(place.count).fill(null) };
      if (!record.joinedWith) checkLimit(member.maxPages, before.limit.pages);
      const limit = member.asksForLimit ? { pages: member.maxPages, version: before.limit.version + 1 } : record.limit;
      const after = withGrant(before, place.index, { ...record, limit }, member.wanted);
      const revision = await broker.compareAndSet(KEYS.ledger, encodeMessage(after), entry?.revision ?? 0);
      if (!revision) continue;
      this.#noteLedger(after, revision);
      return member.takeGrant(after.granted[place.index]!);
    }
  }

  async #publishIfDue(): Promise<void> {
    const { member } = this;
    const { state: last, at = -Infinity } = this.#published ?? {};
    const isUrgent = member.isUrgent || last?.phase !== "busy";
    const isDue = now() - at >= PACE_MS.relaxed ||
      (isUrgent && now() - at >= PACE_MS.urgent && member.differsFrom(last!));
    if (isDue) await this.#publish(member.state());
  }

  async #publish(state: ShardState): Promise<void> {
    const { broker, member, member: { place } } = this;
    this.#published = { state, at: now() };
    const revision = await broker.compareAndSet(KEYS.state(place.index), encodeMessage(state), this.#revision);
    // Joining again tells a broker that has lost the key from another process that has taken this place.
    if (!revision) throw new Error("it holds another state of this shard");
    this.#revision = revision;
    member.published = state;
  }
}
