import { existsSync, readdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { MAIL_FOLDER } from "../../actors/cluster/local_workers.ts";
import { SECRETS_FILE } from "../../core/config/secrets.ts";
import { CRAWL_FILE, hasCrawl, INDEX_FILE } from "../../core/store/folder.ts";
import { LOCK_FILE, lockFolder } from "../../core/store/lock.ts";
import { explainStorageError } from "../../core/store/storage_errors.ts";
import { RUN_STATE_FILE } from "./run_state.ts";
import { fieldError, InputError } from "../../core/errors.ts";

/** The id of the crawl that the root itself holds. No folder has it, since hidden ones are not listed. */
const ROOT_ID = ".here";
/** One visible name, which no system reads as a path. */
const FOLDER_NAME = /^(?!\.)[^/\\:\0]+$/;
/** Letters of any script with their marks, and digits. */
const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu;
/** Windows takes these for devices. */
const DEVICE_NAME = /^(con|prn|aux|nul|(com|lpt)[\d¹²³])$/i;
/** The crawl file goes last, so that a deletion that was cut short can be made again. */
const OWN_FILES = [
  ...[RUN_STATE_FILE, `${RUN_STATE_FILE}.new`, SECRETS_FILE, `${SECRETS_FILE}.new`, MAIL_FOLDER],
  ...[`${INDEX_FILE}-wal`, `${INDEX_FILE}-shm`, INDEX_FILE],
  ...[`${CRAWL_FILE}-wal`, `${CRAWL_FILE}-shm`, CRAWL_FILE, LOCK_FILE],
];

/** The folders of a server's crawls. A crawl's id is the name of its folder. */
export class Folders {
  readonly #root: string;

  constructor(root: string) {
    this.#root = resolve(root);
  }

  get ids(): string[] {
    return [ROOT_ID, ...this.#names().filter((name) => name !== ROOT_ID).sort()]
      .filter((id) => this.#find(id));
  }

  has(id: string): boolean {
    return this.#find(id) !== undefined;
  }

  dirOf(id: string): string {
    const dir = this.#find(id);
    if (!dir) throw new InputError(`There is no crawl "${id}".`, { code: "not-found" });
    return dir;
  }

  /** An unused folder name, made from `words`. At four bytes a letter, it still fits every file system. */
  freeId(words: string): string {
    const joined = folded(words).match(WORD)?.slice(0, 5).join("-") ?? "crawl";
    const stem = [...joined].slice(0, 40).join("").replace(/-$/, "");
    const used = new Set(this.#names().map(folded));
    let id = stem;
    for (let number = 2; used.has(id) || DEVICE_NAME.test(id); number++) id = `${stem}-${number}`;
    return id;
  }

  /** Throws if a new folder cannot have this name. */
  checkFree(id: string): void {
    if (DEVICE_NAME.test(id) || existsSync(join(this.#root, id))) throw taken(id);
  }

  make(id: string): string {
    const dir = join(this.#root, id);
    try {
      Deno.mkdirSync(this.#root, { recursive: true });
      Deno.mkdirSync(dir);
    } catch (error) {
      if (existsSync(dir)) throw taken(id);
      throw explainStorageError(error, this.#root);
    }
    return dir;
  }

  /** Removes what Godwit put in a folder, and the folder too if nothing else is in it. */
  async clear(dir: string): Promise<void> {
    {
      using _ = await lockFolder(dir);
      for (const name of OWN_FILES) rmSync(join(dir, name), { recursive: true, force: true });
    }
    if (dir !== this.#root && !readdirSync(dir).length) Deno.removeSync(dir);
  }

  #names(): string[] {
    try {
      return existsSync(this.#root) ? readdirSync(this.#root) : [];
    } catch (error) {
      throw explainStorageError(error, this.#root);
    }
  }

  #find(id: string): string | undefined {
    const dir = id === ROOT_ID ? this.#root : join(this.#root, id);
    return (id === ROOT_ID || FOLDER_NAME.test(id) && isRealFolder(dir)) && hasCrawl(dir) ? dir : undefined;
  }
}

function taken(id: string): InputError {
  return fieldError("id", `"${id}" is taken`, "conflict");
}

/** Some file systems take names that differ only in case or in Unicode form for the same. */
function folded(name: string): string {
  return name.toLowerCase().normalize();
}

/** A symbolic link could lead out of the root. */
function isRealFolder(path: string): boolean {
  try {
    return Deno.lstatSync(path).isDirectory;
  } catch {
    return false;
  }
}
