// @ts-check
import process from "node:process";
import { Connection } from "./connection.js";
/** @import { Collection, OpenOptions, SearchResult, SearchResults } from "../index.d.ts" */

/**
 * Opens a crawl's folder for reading, in a child process.
 * @param {string} dir
 * @param {OpenOptions} [options]
 * @returns {Promise<Collection>}
 */
export async function open(dir, { onNotice } = {}) {
  const connection = new Connection({ onNotice }, process.cwd());
  const close = () => connection.close();
  try {
    await connection.request("open", dir);
  } catch (error) {
    await close();
    throw error;
  }
  return {
    async search(query, options = {}) {
      /** @type {{ items: SearchResult[], total: number, next: number | null }} */
      const { items, total, next } = await connection.request("search", dir, query, options);
      // Not enumerable, so that it compares like any other list.
      return /** @type {SearchResults} */ (
        Object.defineProperties(items, { total: { value: total }, next: { value: next } })
      );
    },
    export: (request = {}) => connection.iterate("export", dir, request),
    changes: (filter = {}) => connection.iterate("export", dir, { ...filter, what: "changes" }),
    page: (url, options = {}) => connection.request("page", dir, url, options),
    status: () => connection.request("status", dir),
    close,
    [Symbol.asyncDispose]: close,
  };
}
