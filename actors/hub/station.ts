import { rmSync } from "node:fs";
import { resolve } from "node:path";
import type { Office } from "../coordinator/post.ts";
import type { ToOffice } from "../messages.ts";
import { KvTransport } from "../transports/kv.ts";
import { Hub, type Line } from "./hub.ts";
import { RemoteLines } from "./remote_lines.ts";

/** What a Worker needs to find its mailbox. */
export interface WorkerStart {
  mailDir: string;
  address: string;
}

export const MAIL_FOLDER = ".mailboxes";

const OFFICES: Record<Office, URL> = {
  classifier: new URL("../classifier/worker.ts", import.meta.url),
  detector: new URL("../detector/worker.ts", import.meta.url),
};

/** The coordinator needs a core of its own, and more than three agents would only wait for it. */
const DEFAULT_AGENTS = Math.max(1, Math.min(navigator.hardwareConcurrency - 1, 3));

/** The actors of one process: agents, classifier and change detector, each in a Worker, and the hub that reaches them. */
export class Station {
  readonly hub = new Hub();
  readonly local: Line;
  readonly remote: RemoteLines = new RemoteLines(this.hub);
  readonly #mailDir: string;
  readonly #workers = new Map<string, Worker>();

  /** The caller holds the lock on `dir`. */
  constructor(dir: string, agents: number = DEFAULT_AGENTS) {
    this.#mailDir = resolve(dir, MAIL_FOLDER);
    this.#clearMail();
    Deno.mkdirSync(this.#mailDir, { mode: 0o700 });
    const addresses = Array.from({ length: agents }, (_, index) => `local-${index + 1}`);
    for (const address of addresses) this.#spawn(new URL("../agent/worker.ts", import.meta.url), address);
    this.local = this.hub.connect("this machine", new KvTransport(this.#mailDir, "hub"), addresses);
  }

  /** Starts an office's Worker. Many crawls never need one. */
  open(office: Office): void {
    if (!this.#workers.has(office)) this.#spawn(OFFICES[office], office);
  }

  toOffice(office: Office, message: ToOffice): void {
    this.open(office);
    this.local.send(office, message);
  }

  async close(): Promise<void> {
    for (const worker of this.#workers.values()) worker.terminate();
    await this.local.close();
    try {
      this.#clearMail();
    } catch { /* A Worker may still hold its file. The next start clears the folder. */ }
  }

  #spawn(module: URL, address: string): void {
    const worker = new Worker(module, { type: "module", name: address });
    worker.onmessage = ({ data: error }) => this.hub.fail(error);
    worker.onerror = (event) => {
      event.preventDefault();
      this.hub.fail(new Error(`${address} crashed: ${event.message}`));
    };
    worker.postMessage({ mailDir: this.#mailDir, address } satisfies WorkerStart);
    this.#workers.set(address, worker);
  }

  #clearMail(): void {
    rmSync(this.#mailDir, { recursive: true, force: true });
  }
}
