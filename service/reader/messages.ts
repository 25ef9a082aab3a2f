// What passes between a server and the threads and processes that read crawls for it.
import { InputError, JobError, messageOf, UserError } from "../../core/errors.ts";
import type { QueryArguments, QueryName, QueryResult } from "../queries.ts";

/** One query on the crawl in `dir`. */
export interface QueryCall<Name extends QueryName = QueryName> {
  dir: string;
  name: Name;
  args: QueryArguments<Name>;
}

/** A call, with the id that its reply repeats. */
export interface QueryRequest extends QueryCall {
  id: number;
}

/** The result of a call, or its error as plain data. */
export interface QueryReply {
  id: number;
  /** The result is still to come. The query has begun a slow step that has an end, such as loading a model. */
  isPreparing?: true;
  result?: unknown;
  error?: Pick<Error, "name" | "message" | "stack"> & Partial<Pick<UserError, "code" | "field" | "detail">>;
}

/** An error loses its class and its own properties when it is posted, so they are copied out. */
export function errorReply(id: number, error: unknown): QueryReply {
  const message = messageOf(error);
  if (!(error instanceof UserError)) return { id, error: { name: "Error", message, stack: (error as Error).stack } };
  const { name, code, field, detail } = error;
  return { id, error: { name, message, code, field, detail } };
}

/** Returns the reply's result, or throws its error. */
export function unwrap<Name extends QueryName>({ result, error }: QueryReply): QueryResult<Name> {
  if (!error) return result as QueryResult<Name>;
  const ErrorClass = [InputError, JobError].find(({ name }) => name === error.name);
  throw ErrorClass ? new ErrorClass(error.message, error) : Object.assign(new Error(), error);
}
