// The JetStream streams that hold the messages of actors and of shards.
import {
  DiscardPolicy,
  JetStreamApiCodes,
  JetStreamApiError,
  type JetStreamManager,
  RetentionPolicy,
  StorageType,
  type StreamConfig,
  type StreamInfo,
} from "@nats-io/jetstream";
import { nanos } from "@nats-io/transport-node";
import { messageOf } from "../../core/errors.ts";
import { TIMING } from "../timing.ts";
import { MAX_PAYLOAD_BYTES } from "./transport.ts";

/** The stream's name. */
export const STREAM = "GODWIT";
/** An actor's subject is this, a dot, and its address. */
export const INBOX_PREFIX = "godwit.mail";

/** What tells one stream from another. A `max_age` of 0 keeps messages until they are acknowledged. */
export type StreamSpec = Pick<StreamConfig, "name" | "subjects" | "max_age">;

const ACTORS: StreamSpec = { name: STREAM, subjects: [`${INBOX_PREFIX}.*`], max_age: nanos(3 * TIMING.lease) };

/** No limit, and then ever smaller ones, for an account that demands `max_bytes` and may cap it. */
const SIZES = [-1, ...Array.from({ length: 10 }, (_, halvings) => MAX_PAYLOAD_BYTES / 2 ** halvings)];
const NAME_IN_USE = 10058;
const TEMPORARILY_UNAVAILABLE = 10008;

/** Finds the stream, which an operator may have made with replicas or limits of their own, or else makes it. */
export async function openStream(
  manager: JetStreamManager,
  isCluster: boolean,
  stream: StreamSpec = ACTORS,
): Promise<StreamInfo> {
  try {
    return await manager.streams.info(stream.name);
  } catch (error) {
    if (!(error instanceof JetStreamApiError && error.code === JetStreamApiCodes.StreamNotFound)) throw error;
    return await addStream(manager, isCluster, stream);
  }
}

/** Asks for less until the server agrees, since a client cannot see all limits of the account and of each server. */
async function addStream(manager: JetStreamManager, isCluster: boolean, stream: StreamSpec): Promise<StreamInfo> {
  let refusal: unknown;
  // With fewer than three replicas, the stream would fail with one server.
  for (const replicas of isCluster ? [3, 1] : [1]) {
    for (const size of SIZES) {
      try {
        return await manager.streams.add({
          ...stream,
          retention: RetentionPolicy.Workqueue,
          storage: StorageType.File,
          num_replicas: replicas,
          max_bytes: size,
          // A full stream then refuses a message, where it would drop an older one without a word.
          discard: DiscardPolicy.New,
        });
      } catch (error) {
        if (!(error instanceof JetStreamApiError) || error.code === TEMPORARILY_UNAVAILABLE) throw error;
        if (error.code === NAME_IN_USE) return await manager.streams.info(stream.name);
        refusal = error;
      }
    }
  }
  throw new Error(`it refuses to make the stream ${stream.name} (${messageOf(refusal)})`);
}
