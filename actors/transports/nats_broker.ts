// What the shards of one crawl use of NATS: a key-value bucket, a work-queue stream, and a subject each for pings.
import {
  AckPolicy,
  JetStreamApiCodes,
  JetStreamApiError,
  type JetStreamManager,
  jetstreamManager,
} from "@nats-io/jetstream";
import { type KV, type KvEntry, Kvm } from "@nats-io/kv";
import {
  type ConnectionOptions,
  nanos,
  type NatsConnection,
  RequestError,
  TimeoutError,
} from "@nats-io/transport-node";
import { JobError } from "../../core/errors.ts";
import { connectTo, lossOf, permissionError } from "./nats_connection.ts";
import type { NatsServer } from "./nats_servers.ts";
import { openStream } from "./nats_stream.ts";

/** A value in the bucket. */
export interface Entry {
  key: string;
  value: Uint8Array;
  revision: number;
  /** By the broker's clock, in milliseconds since 1970. */
  writtenAt: number;
}

/** The permissions that a shard needs, for messages. */
export const SHARD_PERMISSIONS =
  "publish to godwit.>, $JS.>, $KV.> and _INBOX.>, and subscribe to godwit.shards.> and _INBOX.>";

/** The default of NATS. */
const LEAST_PAYLOAD_BYTES = 1024 * 1024;
const BUCKET_BYTES = 16 * 1024 * 1024;
const PING_MS = 3000;
const HEARTBEAT_MS = 5000;
/** A shard that is slow to commit gains nothing from a second copy. */
const ACK_WAIT_MS = 120_000;

/** One connection to the broker. After any error it is closed, and the caller makes a new one. */
export class Broker {
  /** Called before a key is written or a message is sent. */
  beforeWrite: (() => void) | undefined;
  readonly #lost = Promise.withResolvers<unknown>();

  private constructor(
    readonly connection: NatsConnection,
    private readonly manager: JetStreamManager,
    private readonly bucket: KV,
    private readonly name: string,
  ) {
    this.#endsWith(connection.closed());
    this.#endsWith(permissionError(connection));
  }

  /** Connects, and makes the bucket and the stream of the crawl `name` if they are missing. */
  static async open(server: NatsServer, options: ConnectionOptions, name: string): Promise<Broker> {
    const connection = await connectTo(server, options);
    try {
      if (connection.info!.max_payload < LEAST_PAYLOAD_BYTES) {
        throw new JobError("Shards need a NATS server whose max_payload is at least 1 MB, which is its default.");
      }
      const manager = await jetstreamManager(connection);
      const stream = { name: streamOf(name), subjects: [`godwit.shards.${name}.mail.*`], max_age: 0 };
      const { config } = await openStream(manager, Boolean(connection.info!.cluster), stream);
      const bucket = await new Kvm(manager.jetstream())
        .create(`godwit-${name}`, { history: 1, replicas: config.num_replicas, max_bytes: BUCKET_BYTES });
      return new Broker(connection, manager, bucket, name);
    } catch (error) {
      await connection.close();
      throw error;
    }
  }

  /** Resolves to the cause when the connection can no longer be used. */
  get lost(): Promise<unknown> {
    return this.#lost.promise;
  }

  async get(key: string): Promise<Entry | undefined> {
    const entry = await this.bucket.get(key);
    return entry ? entryOf(entry) : undefined;
  }

  /** Writes a key if it is still at `revision`, which is 0 for a missing one. Returns the new revision, if it was. */
  async compareAndSet(key: string, value: Uint8Array, revision: number): Promise<number | undefined> {
    this.beforeWrite?.();
    try {
      return await this.bucket.put(key, value, { previousSeq: revision });
    } catch (error) {
      if (error instanceof JetStreamApiError && error.code === JetStreamApiCodes.StreamWrongLastSequence) return;
      throw error;
    }
  }

  /** Calls `onEntry` with each key's value, and then with each change, in the order of writing. */
  async watch(onEntry: (entry: Entry) => void): Promise<void> {
    const entries = await this.bucket.watch();
    this.lost.then(() => entries.stop());
    this.#endsWith((async () => {
      for await (const entry of entries) onEntry(entryOf(entry));
    })());
  }

  /** Resolves once the stream has stored the message. */
  async send(shard: number, message: Uint8Array): Promise<void> {
    this.beforeWrite?.();
    await this.manager.jetstream().publish(this.#subject("mail", shard), message);
  }

  /** Delivers a shard's messages in order, from the first that is not acknowledged. */
  async receive(shard: number, onMessage: (message: Uint8Array, ack: () => void) => void): Promise<void> {
    const stream = streamOf(this.name);
    const durable = `shard-${shard + 1}`;
    // The old consumer would hold back what it had delivered to the last run, and deliver later messages first.
    await this.manager.consumers.delete(stream, durable).catch((error) => {
      if (!(error instanceof JetStreamApiError && error.code === JetStreamApiCodes.ConsumerNotFound)) throw error;
    });
    await this.manager.consumers.add(stream, {
      durable_name: durable,
      filter_subject: this.#subject("mail", shard),
      ack_policy: AckPolicy.Explicit,
      ack_wait: nanos(ACK_WAIT_MS),
    });
    const consumer = await this.manager.jetstream().consumers.get(stream, durable);
    const messages = await consumer.consume({
      abort_on_missing_resource: true,
      idle_heartbeat: HEARTBEAT_MS,
      callback: (message) => onMessage(message.data, () => void (this.connection.isClosed() || message.ack())),
    });
    this.lost.then(() => messages.stop());
    this.#endsWith(Promise.race([messages.closed(), lossOf(consumer, messages)]));
  }

  /** Whether a process answers as this shard. */
  async isRunning(shard: number): Promise<boolean> {
    try {
      return Boolean(await this.connection.request(this.#subject("ping", shard), undefined, { timeout: PING_MS }));
    } catch (error) {
      // A connection whose machine is gone stays subscribed for a while.
      if (error instanceof TimeoutError || (error instanceof RequestError && error.isNoResponders())) return false;
      throw error;
    }
  }

  answerAs(shard: number): void {
    this.connection.subscribe(this.#subject("ping", shard), {
      callback: (error, ping) => void (error || ping.respond()),
    });
  }

  close(): Promise<void> {
    return this.connection.close();
  }

  #subject(kind: "mail" | "ping", shard: number): string {
    return `godwit.shards.${this.name}.${kind}.${shard + 1}`;
  }

  #endsWith(part: Promise<unknown>): void {
    part.then(this.#lost.resolve, this.#lost.resolve);
  }
}

function streamOf(name: string): string {
  return `GODWIT_SHARDS_${name}`;
}

function entryOf({ key, value, revision, created }: KvEntry): Entry {
  return { key, value, revision, writtenAt: created.getTime() };
}
