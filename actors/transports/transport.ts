/** Why a carrier cannot reach the other side just now. It keeps trying. */
export interface ConnectionProblem {
  detail: string;
  /** Whether only a person can mend it, as with a wrong token. */
  lasting: boolean;
}

export interface Receiver {
  message(from: string, payload: Uint8Array): void;
  /** The carrier itself has broken, as on a full disk. A message that is merely lost is no error. */
  error(error: unknown): void;
  problem?(problem: ConnectionProblem): void;
}

/**
 * One actor's connection to the others. It carries a payload whole or not at all, and promises nothing else: not
 * order, not delivery, not that a payload comes only once.
 */
export interface Transport {
  /** Call it once. An answer goes to the address that a message came `from`. */
  listen(receiver: Receiver): void;
  send(to: string, payload: Uint8Array): void;
  /** Gives what was sent a moment to leave, then ends all traffic. */
  close(): Promise<void>;
}

/** The most that is read of one payload from another machine: room for the largest `--max-bytes` page and its text. */
export const MAX_PAYLOAD_BYTES = 256 * 1024 * 1024;
/** How long `close` waits for what is still leaving. */
export const CLOSING_MS = 500;
