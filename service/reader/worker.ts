// The entry point of a Worker that runs queries.
import { runQuery } from "../queries.ts";
import type { SearchRequest } from "../search/search.ts";
import { errorReply, type QueryReply, type QueryRequest } from "./messages.ts";

const scope = self as unknown as {
  onmessage(event: MessageEvent<QueryRequest>): void;
  postMessage(reply: QueryReply, transfer?: Transferable[]): void;
};

scope.onmessage = async ({ data: { id, dir, name, args } }) => {
  try {
    const report = (): void => scope.postMessage({ id, isPreparing: true });
    if (name === "search") Object.assign(args[1] as SearchRequest, { notify: report, onSlowStep: report });
    const result = await runQuery(dir, name, ...args);
    scope.postMessage({ id, result }, result instanceof ReadableStream ? [result] : []);
  } catch (error) {
    scope.postMessage(errorReply(id, error));
  }
};
