export interface Receiver {
  message(from: string, payload: Uint8Array): void;
  /** The carrier itself has broken, as on a full disk. A message that is merely lost is no error. */
  error(error: unknown): void;
}

/**
 * One actor's connection to the others. It carries payloads of any size, whole or not at all, and promises nothing
 * else: not order, not delivery, not that a payload comes only once.
 */
export interface Transport {
  /** Call it once. An answer goes to the address that a message came `from`. */
  listen(receiver: Receiver): void;
  send(to: string, payload: Uint8Array): void;
  /** Gives what was sent a moment to leave, then ends all traffic. */
  close(): Promise<void>;
}
