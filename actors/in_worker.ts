import type { WorkerStart } from "./cluster/local_workers.ts";
import { KvTransport } from "./transports/kv.ts";
import type { Transport } from "./transports/transport.ts";

interface WorkerScope {
  onmessage(event: MessageEvent<WorkerStart>): void;
  postMessage(error: unknown): void;
}

/** Starts an actor in this Worker. All that the Worker ever posts to its parent is a fatal error. */
export function runInWorker(
  start: (transport: Transport, name: string, onError: (error: unknown) => void) => void,
): void {
  const scope = self as unknown as WorkerScope;
  scope.onmessage = ({ data: { mailDir, address } }) =>
    start(new KvTransport(mailDir, address), address, (error) => scope.postMessage(error));
}
