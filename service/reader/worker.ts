// The entry point of a Worker that runs queries.
import { type QueryName, runQuery } from "../queries.ts";
import type { SearchHooks } from "../search/export_matches.ts";
import { errorReply, type QueryReply, type QueryRequest } from "./messages.ts";

/** The queries whose last argument takes `SearchHooks`. */
const SEARCHING: QueryName[] = ["search", "exportMatches", "exportCount"];

const scope = self as unknown as {
  onmessage(event: MessageEvent<QueryRequest>): void;
  postMessage(reply: QueryReply, transfer?: Transferable[]): void;
};

scope.onmessage = async ({ data: { id, dir, name, args } }) => {
  try {
    const report = (): void => scope.postMessage({ id, isPreparing: true });
    const hooks: SearchHooks = { notify: report, onSlowStep: report };
    if (SEARCHING.includes(name)) Object.assign((args as object[]).at(-1)!, hooks);
    const result = await runQuery(dir, name, ...args);
    scope.postMessage({ id, result }, result instanceof ReadableStream ? [result] : []);
  } catch (error) {
    scope.postMessage(errorReply(id, error));
  }
};
