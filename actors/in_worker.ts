import { basename, dirname } from "node:path";
import { KvTransport } from "./transports/kv.ts";
import type { Transport } from "./transports/transport.ts";

interface WorkerScope {
  name: string;
  postMessage(error: unknown): void;
}

/**
 * Starts an actor in this Worker, whose name is the path of its mailbox. All that the Worker ever posts to its parent
 * is a fatal error.
 */
export function runInWorker(
  start: (transport: Transport, name: string, onError: (error: unknown) => void) => void,
): void {
  const scope = self as unknown as WorkerScope;
  const address = basename(scope.name);
  start(new KvTransport(dirname(scope.name), address), address, (error) => scope.postMessage(error));
}
