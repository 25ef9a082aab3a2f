// Every error leaves as RFC 9457 problem details.
import { STATUS_CODES } from "node:http";
import { HTTPException } from "hono/http-exception";
import type { z } from "zod";
import { type ErrorCode, UserError } from "../core/errors.ts";
import { FieldErrors, MAX_FIELD_ERRORS } from "../core/field_errors.ts";

interface FieldError {
  /** A path into the body, such as `seeds.3`, or a query parameter. */
  field: string;
  detail: string;
}

const STATUS_BY_CODE: Record<ErrorCode, number> = {
  "invalid": 400,
  "forbidden": 403,
  "not-found": 404,
  "conflict": 409,
  "failed": 409,
  "timeout": 503,
};

/** An error with its HTTP status, and the fields at fault. */
export class Problem extends Error {
  constructor(readonly status: number, detail: string, readonly errors?: FieldError[]) {
    super(detail);
  }

  /** `others` are what later checks have found in the fields that could be read. */
  static ofIssues(issues: z.core.$ZodIssue[], others: UserError[] = []): Problem {
    const errors = issues.flatMap((issue): FieldError[] =>
      issue.code === "unrecognized_keys"
        ? issue.keys.map((key) => ({ field: [...issue.path, key].join("."), detail: "is not accepted here" }))
        : [{ field: issue.path.join(".") || "body", detail: issue.message }]
    );
    return Problem.#ofFields(400, [...errors, ...others.map(fieldErrorOf)].slice(0, MAX_FIELD_ERRORS));
  }

  static #ofFields(status: number, errors: FieldError[]): Problem {
    return new Problem(status, errors.map(({ field, detail }) => `${field}: ${detail}`).join("; "), errors);
  }

  /** Undefined for an internal error. */
  static of(error: unknown): Problem | undefined {
    if (error instanceof Problem) return error;
    if (error instanceof UserError) {
      const status = STATUS_BY_CODE[error.code];
      if (error instanceof FieldErrors) return Problem.#ofFields(status, error.errors.map(fieldErrorOf));
      return error.field ? Problem.#ofFields(status, [fieldErrorOf(error)]) : new Problem(status, error.detail);
    }
    if (!(error instanceof HTTPException)) return undefined;
    return new Problem(error.status, error.status === 415 ? "Send the body as application/json." : error.message);
  }

  get response(): Response {
    const { status, message: detail, errors } = this;
    const headers = new Headers({ "content-type": "application/problem+json" });
    if (status === 401) headers.set("www-authenticate", "Bearer");
    return Response.json({ title: STATUS_CODES[status], status, detail, errors }, { status, headers });
  }
}

function fieldErrorOf({ field = "body", detail }: UserError): FieldError {
  return { field, detail };
}
