// Keeps a Markdown folder in step with a crawl, and touches only the files that Godwit wrote.
import { lstatSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { ValueReader } from "../fields/value_reader.ts";
import type { CrawlIdentity } from "../store/change_feed.ts";
import { unwritable } from "./destination.ts";
import { markdownPath } from "./file_name.ts";
import { Manifest, readText } from "./manifest.ts";
import { markdownFile, MarkdownFolder, partsOfFile } from "./markdown.ts";
import type { ArchivedPage } from "./records.ts";

/** What a sync did, in files. */
export interface SyncReport {
  written: number;
  unchanged: number;
  removed: number;
  /** The paths that were due to be written or removed, but hold something that Godwit did not write. */
  skipped: string[];
}

/** What a sync reads of a crawl. */
export interface SyncSource {
  identity: CrawlIdentity;
  /** The pages that the folder should have. */
  pages: Iterable<ArchivedPage>;
  /** The stored pages that are no longer kept, which an export without `--sync` may have written. */
  formerPages: Iterable<ArchivedPage>;
  reader: ValueReader;
}

/** Writes the files of new and changed pages, and then removes those of the pages that have left. */
export async function syncMarkdownFolder(source: SyncSource, folder: string): Promise<SyncReport> {
  try {
    await Deno.mkdir(folder, { recursive: true });
    return await new Sync(source, folder).run();
  } catch (error) {
    throw unwritable(folder, error);
  }
}

/** Stands for a link, a folder or the like, at a file's path or on the way to it. */
const OBSTACLE = Symbol();

class Sync {
  readonly #report: SyncReport = { written: 0, unchanged: 0, removed: 0, skipped: [] };
  readonly #manifest: Manifest;
  readonly #files: MarkdownFolder;

  constructor(private readonly source: SyncSource, private readonly folder: string) {
    this.#manifest = new Manifest(folder, source.identity);
    this.#files = new MarkdownFolder(folder);
  }

  async run(): Promise<SyncReport> {
    const { pages, formerPages, reader } = this.source;
    for (const page of formerPages) await this.#adopt(page);
    const left = new Set(this.#manifest.urls);
    for (const page of pages) {
      left.delete(page.record.url);
      await this.#update(page.record.url, await markdownFile(page, reader));
    }
    for (const url of left) this.#remove(url);
    await this.#manifest.save();
    return this.#report;
  }

  /** Takes on the file of a former page, if it is what an export of that page gives. */
  async #adopt(page: ArchivedPage): Promise<void> {
    const { url } = page.record;
    const found = this.#manifest.knows(url) ? undefined : this.#read(url);
    if (typeof found !== "string") return;
    const [old, now] = [found, await markdownFile(page, this.source.reader)].map(partsOfFile);
    if (old?.url === url && old.content === now!.content) this.#manifest.confirm(url, found);
  }

  async #update(url: string, text: string): Promise<void> {
    const found = this.#read(url);
    if (found === OBSTACLE) return this.#skip(url);
    if (found !== undefined) {
      const [old, now] = [partsOfFile(found), partsOfFile(text)!];
      if (old?.facts === now.facts && old.content === now.content) {
        this.#manifest.confirm(url, found);
        return void this.#report.unchanged++;
      }
      // An export without `--sync` leaves no hash. Its file shows an edit only if it is of this very fetch.
      const isFromPlainExport = !this.#manifest.knows(url) && old?.url === url &&
        (old.fetchedAt !== now.fetchedAt || old.content === now.content);
      if (!isFromPlainExport && !this.#manifest.wrote(url, found)) {
        // Once it is noted, no later sync takes the file for a plain export's.
        if (!this.#manifest.knows(url)) this.#manifest.announce(url, text);
        return this.#skip(url);
      }
    }
    this.#manifest.announce(url, text);
    await this.#files.write(url, text);
    this.#manifest.confirm(url, text);
    this.#report.written++;
  }

  #remove(url: string): void {
    const found = this.#manifest.isShared(url) ? undefined : this.#read(url);
    const isOurs = typeof found === "string" && this.#manifest.wrote(url, found) && partsOfFile(found)?.url === url;
    if (found !== undefined && !isOurs) return this.#skip(url);
    this.#manifest.forget(url);
    if (found === undefined) return;
    const names = markdownPath(url);
    rmSync(join(this.folder, ...names));
    this.#report.removed++;
    for (names.pop(); names.length && !readdirSync(join(this.folder, ...names)).length; names.pop()) {
      rmdirSync(join(this.folder, ...names));
    }
  }

  #skip(url: string): void {
    this.#report.skipped.push(join(this.folder, ...markdownPath(url)));
  }

  /** The text of a page's file, if there is one. No link is followed. */
  #read(url: string): string | undefined | typeof OBSTACLE {
    const names = markdownPath(url);
    let path = this.folder;
    for (const [i, name] of names.entries()) {
      path = join(path, name);
      const entry = lstatSync(path, { throwIfNoEntry: false });
      if (!entry) return undefined;
      if (i < names.length - 1 ? !entry.isDirectory() : !entry.isFile()) return OBSTACLE;
    }
    return readText(path);
  }
}
