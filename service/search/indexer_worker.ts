// The entry point of the indexer's Worker. It posts messages for the user, and null when it may be terminated.
import { messageOf } from "../../core/errors.ts";
import type { IndexerOrder } from "./indexer.ts";

const scope = self as unknown as {
  onmessage(event: MessageEvent<IndexerOrder>): void;
  postMessage(message: string | null): void;
};
// A static import that awaits would let the first order pass before there is a listener.
const loading = import("./index_work.ts").then(({ IndexWork }) =>
  new IndexWork((message) => scope.postMessage(message))
);
let latest: IndexerOrder;
let queue = Promise.resolve();

scope.onmessage = ({ data: order }) => {
  latest = order;
  queue = queue.then(async () => {
    if (order !== latest) return;
    const work = await loading;
    try {
      if (order.type !== "stop") await work.update(order.dir, order.type === "finish", () => order !== latest);
      if (order.type === "update" || order !== latest) return;
    } catch (error) {
      scope.postMessage(`warning: Indexing for search has stopped: ${messageOf(error)}`);
    }
    await work[Symbol.asyncDispose]();
    scope.postMessage(null);
  });
};
