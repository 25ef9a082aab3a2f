// A Worker that reads what the program sends. It does so even while the main thread waits or is inside SQLite.
import { splitLines } from "../lines.js";
import type { Answer, Request } from "../protocol.d.ts";
import { AnswerSlot } from "./answer_slot.ts";

/** How long the main thread has to exit by itself. */
const GRACE_MS = 500;

const scope = self as unknown as {
  onmessage(event: MessageEvent<SharedArrayBuffer>): void;
  /** Null says that the program has gone. */
  postMessage(request: Request | null): void;
};

scope.onmessage = ({ data }) => {
  const slot = new AnswerSlot(data);
  const take = splitLines((line) => {
    const message: Request | Answer = JSON.parse(line);
    if ("answer" in message) slot.put(line);
    else scope.postMessage(message);
  });
  const buffer = new Uint8Array(65_536);
  try {
    for (let length; (length = Deno.stdin.readSync(buffer)) !== null;) take(buffer.subarray(0, length));
  } catch (error) {
    // A program that is killed with unread output resets the connection.
    if (!(error instanceof Deno.errors.ConnectionReset)) throw error;
  }
  scope.postMessage(null);
  slot.close();
  setTimeout(() => Deno.kill(Deno.pid, "SIGKILL"), GRACE_MS);
};
