/** Why a transport cannot reach the other side just now. It keeps trying. */
export interface ConnectionProblem {
  detail: string;
  /** Whether it is permanent, so that retrying will not help, as with a wrong token. */
  permanent: boolean;
}

/** The callbacks through which a transport delivers messages and errors. */
export interface Receiver {
  message(from: string, payload: Uint8Array): void;
  /** The transport itself has failed, as on a full disk. A message that is merely lost is no error. */
  error(error: unknown): void;
  problem?(problem: ConnectionProblem): void;
}

/**
 * One actor's connection to the others. A payload arrives whole or not at all. It may be lost, duplicated or reordered.
 */
export interface Transport {
  /** Call it once. A reply goes to the address that a message came `from`. */
  listen(receiver: Receiver): void;
  send(to: string, payload: Uint8Array): void;
  /** Waits briefly for pending sends, then disconnects. */
  close(): Promise<void>;
}

/** The most that is read of one payload from another machine: room for the largest `--max-bytes` page and its text. */
export const MAX_PAYLOAD_BYTES = 256 * 1024 * 1024;
/** How long `close` waits for pending sends. */
export const CLOSE_TIMEOUT_MS = 500;
