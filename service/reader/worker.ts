import { openForReading } from "../../core/store/folder.ts";
import type { Store } from "../../core/store/store.ts";
import { QUERIES } from "./queries.ts";
import type { Answer, Question } from "./reader_thread.ts";

const scope = self as unknown as {
  onmessage(event: MessageEvent<Question>): void;
  postMessage(answer: Answer, transfer?: Transferable[]): void;
};

scope.onmessage = async ({ data: { serial, dir, name, args } }) => {
  try {
    using store = await openForReading(dir);
    const result = (QUERIES[name] as (store: Store, ...args: unknown[]) => unknown)(store, ...args);
    scope.postMessage({ serial, result }, result instanceof ReadableStream ? [result] : []);
  } catch (error) {
    scope.postMessage({ serial, failure: { name: (error as Error).name, error: error as Error } });
  }
};
