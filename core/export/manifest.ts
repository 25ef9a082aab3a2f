// What `--sync` has written into a Markdown folder: a hidden file for each crawl, in JSON Lines. The first line names
// the crawl, and each other a page's URL and the hash of its file. Paths are made from the URLs, so no line can lead
// outside the folder.
import { createHash } from "node:crypto";
import { appendFileSync, existsSync, lstatSync, readdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { JobError } from "../errors.ts";
import type { CrawlIdentity } from "../store/change_feed.ts";
import { writeAll } from "./destination.ts";
import { replaceFile } from "./replace_file.ts";

const NAME = /^\.godwit-sync-[\da-f]{16}\.jsonl$/;

/** By URL, the hashes that its file may have. There are two if a kill came between a note and its write. */
type Hashes = Map<string, string[]>;

/** The files that one crawl has written into a folder, and those that other crawls have. */
export class Manifest {
  readonly #own: Hashes = new Map();
  readonly #others: Hashes = new Map();
  /** The manifests that this crawl wrote before its folder was moved. */
  readonly #earlier: string[] = [];
  readonly #path: string;
  readonly #head: string;

  constructor(folder: string, { file, firstUrl = "" }: CrawlIdentity) {
    const root = realpathSync(folder);
    this.#head = JSON.stringify([relative(root, file), firstUrl]);
    this.#path = join(root, `.godwit-sync-${hashOf(this.#head).slice(0, 16)}.jsonl`);
    for (const name of readdirSync(root).filter((name) => NAME.test(name))) {
      const path = join(root, name);
      if (!lstatSync(path).isFile()) throw new JobError(`${path} is not a plain file. Remove it, and export again.`);
      const [head, ...entries] = readText(path).split("\n").map(pairIn);
      const hasMoved = path !== this.#path && head?.[1] === firstUrl && !existsSync(resolve(root, head[0]));
      if (hasMoved) this.#earlier.push(path);
      const hashes = hasMoved || path === this.#path ? this.#own : this.#others;
      for (const entry of entries) {
        if (entry && /^https?:/.test(entry[0]) && URL.canParse(entry[0])) add(hashes, ...entry);
      }
    }
  }

  /** Whether this crawl has been synced to the folder. */
  get exists(): boolean {
    return this.#earlier.length > 0 || existsSync(this.#path);
  }

  /** The pages whose files this crawl has written. */
  get urls(): string[] {
    return [...this.#own.keys()];
  }

  /** Whether any crawl has noted a file for the page. */
  knows(url: string): boolean {
    return this.#own.has(url) || this.#others.has(url);
  }

  /** Whether another crawl has the page too. */
  isShared(url: string): boolean {
    return this.#others.has(url);
  }

  /** Whether the text is what some crawl wrote for the page. */
  wrote(url: string, text: string): boolean {
    const hash = hashOf(text);
    return [this.#own, this.#others].some((hashes) => hashes.get(url)?.includes(hash));
  }

  /** Notes on disk a text that is about to be written, so that the file is known after a kill. */
  announce(url: string, text: string): void {
    const hash = hashOf(text);
    // The line break comes first, to end a line that a kill has cut.
    appendFileSync(this.#path, `${existsSync(this.#path) ? "" : this.#head}\n${JSON.stringify([url, hash])}`);
    add(this.#own, url, hash);
  }

  /** Notes the text that a page's file now has. */
  confirm(url: string, text: string): void {
    this.#own.set(url, [hashOf(text)]);
  }

  forget(url: string): void {
    this.#own.delete(url);
  }

  /** Replaces the notes on disk with the present ones, unless they are the same. */
  async save(): Promise<void> {
    const entries = [...this.#own].flatMap(([url, hashes]) => hashes.map((hash) => JSON.stringify([url, hash])));
    const text = `${[this.#head, ...entries].join("\n")}\n`;
    if (!existsSync(this.#path) || readText(this.#path) !== text) {
      await replaceFile(this.#path, (file) => writeAll([new TextEncoder().encode(text)], file));
    }
    for (const path of this.#earlier) rmSync(path, { force: true });
  }
}

/** A file's text as Godwit wrote it, even if Git or an editor has added carriage returns or a byte order mark. */
export function readText(path: string): string {
  return new TextDecoder().decode(readFileSync(path)).replaceAll("\r\n", "\n");
}

function add(hashes: Hashes, url: string, hash: string): void {
  hashes.set(url, [...hashes.get(url) ?? [], hash]);
}

function hashOf(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 32);
}

/** Nothing for a damaged line, whose file is then not known to be Godwit's. */
function pairIn(line: string): [string, string] | undefined {
  try {
    const [first, second] = JSON.parse(line);
    return typeof first === "string" && typeof second === "string" ? [first, second] : undefined;
  } catch {
    return undefined;
  }
}
