import { LRUCache } from "lru-cache";
import { headerValue, headerValues } from "../http/fetcher.ts";
import type { PageRequest, Resource } from "./job.ts";

const MAX_BYTES = 48 * 1024 * 1024;
/** Scripts and styles are kept this long whatever their headers say, short of `no-store`. */
const CODE_MS = 10 * 60_000;

/** The scripts, styles and cacheable data that the pages of one run share. */
export class ResourceCache {
  readonly #stored = new LRUCache<string, Resource>({
    maxSize: MAX_BYTES,
    sizeCalculation: ({ body }) => body.length + 2000,
  });
  readonly #loading = new Map<string, Promise<unknown>>();

  /** Answers from the cache, or else by `load`. Pages that want the same script at once cause one request. */
  async get(key: string, request: PageRequest, load: () => Promise<Resource>): Promise<Resource> {
    if (request.body) return await load();
    const other = this.#loading.get(key);
    if (other) {
      request.onWait(true);
      await other;
      request.onWait(false);
    }
    const stored = this.#stored.get(key);
    if (stored) return stored;
    const loading = load().then((resource) => this.#keep(key, request, resource));
    if (isCode(request) && !other) {
      this.#loading.set(key, loading.catch(() => {}).finally(() => this.#loading.delete(key)));
    }
    return await loading;
  }

  #keep(key: string, request: PageRequest, resource: Resource): Resource {
    const ttl = lifetimeMs(request, resource);
    if (!ttl) return resource;
    const headers = resource.headers.filter(([name]) => !/^set-cookie$/i.test(name));
    // The body may be a view of a much larger buffer.
    this.#stored.set(key, { status: resource.status, headers, body: new Uint8Array(resource.body) }, { ttl });
    return resource;
  }
}

function isCode({ kind }: PageRequest): boolean {
  return kind === "script" || kind === "style";
}

/** RFC 9111 §4.2.1, but for scripts and styles. */
function lifetimeMs(request: PageRequest, { status, headers }: Resource): number {
  const control = headerValues(headers, "cache-control").join();
  if (![200, 301, 308, 404].includes(status) || /no-store/i.test(control)) return 0;
  if (isCode(request)) return CODE_MS;
  const varies = (headerValue(headers, "vary") ?? "").replace(/accept-encoding|origin|[\s,]/gi, "");
  return varies || /no-cache/i.test(control) ? 0 : 1000 * Number(/(?<!-)max-age=(\d+)/i.exec(control)?.[1] ?? 0);
}
