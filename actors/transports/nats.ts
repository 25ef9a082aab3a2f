import { setTimeout as sleep } from "node:timers/promises";
import { AckPolicy, jetstreamManager, RetentionPolicy, StorageType } from "@nats-io/jetstream";
import { connect, type ConnectionOptions, nanos, type NatsConnection } from "@nats-io/transport-node";
import { TIMING } from "../timing.ts";
import { Reassembler, splitPayload } from "./nats_chunks.ts";
import { problemOf } from "./nats_connection.ts";
import { CLOSE_TIMEOUT_MS, type Receiver, type Transport } from "./transport.ts";

/** The broadcast address: every agent on the server. */
export const BROADCAST = "*";

const STREAM = "GODWIT";
const INBOX_PREFIX = "godwit.mail";
const BROADCAST_SUBJECT = "godwit.fleet";
const RETRY_MS = 1000;
/** Room for a chunk's own fields. */
const CHUNK_MARGIN = 1024;

/**
 * NATS JetStream. Each actor has a subject in one work-queue stream, where its messages outlast a short break in its
 * connection or a restart of the server. Only the broadcast that finds agents (`roll-call`) uses core NATS.
 */
export class NatsTransport implements Transport {
  readonly #address: string;
  readonly #reassembler = new Reassembler();
  readonly #closing = new AbortController();
  #connection: NatsConnection | undefined;
  #lastMessageId = 0;

  /** `role` starts the address. "hub" is the coordinator's side. */
  constructor(private readonly options: ConnectionOptions, private readonly role: "hub" | "agent") {
    this.#address = `${role}-${crypto.randomUUID().slice(-12)}`;
  }

  listen(receiver: Receiver): void {
    this.#connectLoop(receiver).catch(receiver.error);
  }

  send(to: string, payload: Uint8Array): void {
    const connection = this.#connection;
    if (!connection || connection.isClosed()) return;
    const chunks = splitPayload(
      this.#address,
      ++this.#lastMessageId,
      payload,
      connection.info!.max_payload - CHUNK_MARGIN,
    );
    // The stream stores what is published on its subjects. No acknowledgement is needed: after a loss, a lease expires.
    for (const chunk of chunks) {
      connection.publish(to === BROADCAST ? BROADCAST_SUBJECT : `${INBOX_PREFIX}.${to}`, chunk);
    }
  }

  async close(): Promise<void> {
    const connection = this.#connection;
    this.#connection = undefined;
    this.#closing.abort();
    if (!connection) return;
    await Promise.race([connection.flush().catch(() => {}), sleep(CLOSE_TIMEOUT_MS, undefined, { ref: false })]);
    await connection.close();
  }

  async #connectLoop(receiver: Receiver): Promise<void> {
    const { signal } = this.#closing;
    while (!signal.aborted) {
      let connection: NatsConnection | undefined;
      const cause = await (async () => this.#serve(connection = await connect(this.options), receiver))().catch((e) =>
        e
      );
      this.#connection = undefined;
      await connection?.close();
      if (signal.aborted) return;
      receiver.problem?.(problemOf(cause ?? "the connection was lost"));
      await sleep(RETRY_MS, undefined, { signal }).catch(() => {});
    }
  }

  /** Receives until the connection or the consumer is lost. */
  async #serve(connection: NatsConnection, receiver: Receiver): Promise<Error | void> {
    const manager = await jetstreamManager(connection);
    // An operator may have made the stream, with replicas or limits of their own.
    await manager.streams.info(STREAM).catch(() =>
      manager.streams.add({
        name: STREAM,
        subjects: [`${INBOX_PREFIX}.*`],
        retention: RetentionPolicy.Workqueue,
        storage: StorageType.File,
        max_age: nanos(3 * TIMING.lease),
      })
    );
    await manager.consumers.add(STREAM, {
      durable_name: this.#address,
      filter_subject: `${INBOX_PREFIX}.${this.#address}`,
      ack_policy: AckPolicy.Explicit,
      inactive_threshold: nanos(6 * TIMING.lease),
    });
    const receive = (chunk: Uint8Array): void => {
      const whole = this.#closing.signal.aborted ? undefined : this.#reassembler.add(chunk);
      if (whole) receiver.message(whole.from, whole.payload);
    };
    const consumer = await manager.jetstream().consumers.get(STREAM, this.#address);
    const messages = await consumer.consume({
      abort_on_missing_resource: true,
      callback: (message) => (message.ack(), receive(message.data)),
    });
    if (this.#closing.signal.aborted) return messages.stop();
    if (this.role === "agent") {
      connection.subscribe(BROADCAST_SUBJECT, {
        callback: (error, message) => error ? messages.stop(error) : receive(message.data),
      });
    }
    this.#connection = connection;
    return await Promise.race([connection.closed(), messages.closed()]).finally(() => messages.stop());
  }
}
