// What a program can ask of its child process, which serves one crawl or one collection.
import { JobError } from "../../core/errors.ts";
import { readPage, readRecords } from "../../service/collection.ts";
import { keptPages } from "../../service/kept_pages.ts";
import { explainCrawlFileError, hasCrawl, runQuery, statusOf } from "../../service/queries.ts";
import { type Batches, inBatches } from "./batches.ts";
import type { OwnRules, Run } from "./crawl.ts";
import type { Program } from "./program.ts";
import { checked, checkedText, exportSchema, pageSchema, searchSchema } from "./requests.ts";

/** Functions by the name that a request gives. */
export type Operations = Record<string, (...args: never[]) => unknown>;

/** The operations, with the state that they share. */
export function operationsFor(program: Program): Operations {
  let run: Run | undefined;
  const openLists = new Map<number, Batches>();
  let lastList = 0;

  const lists: Record<string, (...args: never[]) => Batches> = {
    export: (dir: string, request: unknown) =>
      inBatches(readRecords(dir, checked(exportSchema, request, "export"), program)),
    // One at a time, so that no page waits for the next.
    async *keptPages(dir: string) {
      try {
        for await (const page of keptPages(dir, run?.done ?? Promise.resolve())) yield [page];
      } catch (error) {
        throw explainCrawlFileError(error, dir);
      }
    },
  };

  return {
    async crawl(dir: unknown, options: Record<string, unknown>, own: OwnRules) {
      run = await (await import("./crawl.ts")).crawl(program, dir, options, own);
    },
    done: () => run?.done,
    stop: () => run?.stop(),

    async open(given: unknown) {
      const dir = checkedText(given, "dir");
      if (!hasCrawl(dir)) throw new JobError(`There is no crawl in ${dir}.`, { code: "not-found", field: "dir" });
      await statusOf(dir);
    },
    status: statusOf,
    search(dir: string, query: unknown, options: unknown) {
      const request = { ...checked(searchSchema, options, "search"), notify: program.notify };
      return runQuery(dir, "search", checkedText(query, "query"), request);
    },
    page: (dir: string, url: unknown, options: unknown) =>
      readPage(dir, checkedText(url, "url"), checked(pageSchema, options, "page"), program),

    openList(name: string, args: never[]) {
      openLists.set(++lastList, lists[name](...args));
      return lastList;
    },
    readList: async (list: number) => (await openLists.get(list)!.next()).value,
    async closeList(list: number) {
      await openLists.get(list)!.return();
      openLists.delete(list);
    },
  };
}
