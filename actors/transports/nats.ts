import { setTimeout as sleep } from "node:timers/promises";
import { AckPolicy, JetStreamApiError, jetstreamManager } from "@nats-io/jetstream";
import { ConnectionError, type ConnectionOptions, nanos, type NatsConnection } from "@nats-io/transport-node";
import { TIMING } from "../timing.ts";
import { Reassembler, splitPayload } from "./nats_chunks.ts";
import { connectTo, lossOf, permissionError, problemOf } from "./nats_connection.ts";
import { type NatsServer, NatsServers } from "./nats_servers.ts";
import { INBOX_PREFIX, openStream, STREAM } from "./nats_stream.ts";
import { CLOSE_TIMEOUT_MS, type ConnectionProblem, type Receiver, type Transport } from "./transport.ts";

/** The broadcast address: every agent on the server. */
export const BROADCAST = "*";

const BROADCAST_SUBJECT = "godwit.fleet";
const RETRY_MS = 1000;
/** Room for a chunk's own fields. */
const CHUNK_MARGIN = 1024;
/** A waiting pull is lost with the server that held it. By default the client would notice only after 30 s. */
const HEARTBEAT_MS = 1000;

/** A connection that is ready for messages. */
interface Session {
  connection: NatsConnection;
  /** Stores a chunk in the stream, and reports a refusal. It never rejects. */
  publish(subject: string, chunk: Uint8Array): Promise<unknown>;
  chunkBytes: number;
}

/**
 * NATS JetStream. Each actor has a subject in one work-queue stream, where its messages outlast a short break in its
 * connection or the loss of a server. Only the broadcast that finds agents (`roll-call`) uses core NATS.
 */
export class NatsTransport implements Transport {
  readonly #address: string;
  readonly #reassembler = new Reassembler();
  readonly #closing = new AbortController();
  readonly #servers: NatsServers;
  #session: Session | undefined;
  #lastMessageId = 0;

  /** `role` starts the address. "hub" is the coordinator's side. */
  constructor(private readonly options: ConnectionOptions, private readonly role: "hub" | "agent") {
    this.#address = `${role}-${crypto.randomUUID().slice(-12)}`;
    this.#servers = new NatsServers([options.servers!].flat());
  }

  listen(receiver: Receiver): void {
    this.#connectLoop(receiver).catch(receiver.error);
  }

  send(to: string, payload: Uint8Array): void {
    if (!this.#session || this.#session.connection.isClosed()) return;
    const { connection, publish, chunkBytes } = this.#session;
    for (const chunk of splitPayload(this.#address, ++this.#lastMessageId, payload, chunkBytes)) {
      if (to === BROADCAST) connection.publish(BROADCAST_SUBJECT, chunk);
      else publish(`${INBOX_PREFIX}.${to}`, chunk);
    }
  }

  async close(): Promise<void> {
    const connection = this.#session?.connection;
    this.#session = undefined;
    this.#closing.abort();
    if (!connection) return;
    await Promise.race([connection.flush().catch(() => {}), sleep(CLOSE_TIMEOUT_MS, undefined, { ref: false })]);
    await connection.close();
  }

  async #connectLoop(receiver: Receiver): Promise<void> {
    const { signal } = this.#closing;
    while (!signal.aborted) {
      const problem = await this.#useFirstServer(receiver);
      if (signal.aborted) return;
      receiver.problem?.(problem);
      await sleep(RETRY_MS, undefined, { signal }).catch(() => {});
    }
  }

  /** Works through the first server that can be used, until it is lost. Resolves to what went wrong. */
  async #useFirstServer(receiver: Receiver): Promise<ConnectionProblem> {
    let problem: ConnectionProblem | undefined;
    for (const server of this.#servers.inTurn) {
      if (this.#closing.signal.aborted) break;
      const cause = await this.#use(server, receiver).catch((error) => error);
      const latest = problemOf(cause ?? "the connection was lost");
      if (this.#session) {
        this.#session = undefined;
        return latest;
      }
      // What one server has against us says more than that another is down.
      if (!problem || (!problem.permanent && !(cause instanceof ConnectionError))) problem = latest;
    }
    return problem!;
  }

  async #use(server: NatsServer, receiver: Receiver): Promise<Error | void> {
    const connection = await connectTo(server, this.options);
    // A server that is cut off from its cluster withdraws its peers, just when they are needed.
    const firstAnnounced = connection.getServers();
    try {
      return await Promise.race([connection.closed(), permissionError(connection), this.#serve(connection, receiver)]);
    } finally {
      const announced = [...firstAnnounced, ...connection.getServers()].filter(({ gossiped }) => gossiped);
      await connection.close();
      await this.#servers.noteUse(server, announced);
    }
  }

  /** Receives until the consumer is lost. */
  async #serve(connection: NatsConnection, receiver: Receiver): Promise<Error | void> {
    const manager = await jetstreamManager(connection);
    const { config } = await openStream(manager, Boolean(connection.info!.cluster));
    const inbox = `${INBOX_PREFIX}.${this.#address}`;
    await manager.consumers.add(STREAM, {
      durable_name: this.#address,
      filter_subject: inbox,
      ack_policy: AckPolicy.Explicit,
      inactive_threshold: nanos(6 * TIMING.lease),
    });
    const receive = (chunk: Uint8Array): void => {
      const whole = this.#closing.signal.aborted ? undefined : this.#reassembler.add(chunk);
      if (whole) receiver.message(whole.from, whole.payload);
    };
    const stream = manager.jetstream();
    const consumer = await stream.consumers.get(STREAM, this.#address);
    const messages = await consumer.consume({
      abort_on_missing_resource: true,
      expires: 3 * HEARTBEAT_MS,
      idle_heartbeat: HEARTBEAT_MS,
      callback: (message) => (message.ack(), receive(message.data)),
    });
    const publish = (subject: string, chunk: Uint8Array): Promise<unknown> =>
      stream.publish(subject, chunk).catch((error) => {
        // Any other error is a loss, after which a lease expires, or is one of the connection and reported as such.
        if (!(error instanceof JetStreamApiError)) return;
        receiver.problem?.({ detail: `it refuses a message (${error.message})`, permanent: false });
      });
    // An empty message to itself shows a missing permission before any work depends on it.
    await publish(inbox, new Uint8Array());
    if (this.#closing.signal.aborted || connection.isClosed()) return messages.stop();
    if (this.role === "agent") {
      connection.subscribe(BROADCAST_SUBJECT, {
        callback: (error, message) => error ? messages.stop(error) : receive(message.data),
      });
    }
    const maxBytes = Math.min(connection.info!.max_payload, config.max_msg_size > 0 ? config.max_msg_size : Infinity);
    this.#session = { connection, publish, chunkBytes: Math.max(maxBytes - CHUNK_MARGIN, maxBytes >> 1) };
    return await Promise.race([messages.closed(), lossOf(consumer, messages)]).finally(() => messages.stop());
  }
}
