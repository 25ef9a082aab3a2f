// Every error leaves as RFC 9457 problem details.
import { STATUS_CODES } from "node:http";
import { HTTPException } from "hono/http-exception";
import type { z } from "zod";
import { InputError, JobError } from "../core/errors.ts";
import { exportRequestSchema } from "../core/export/request.ts";
import { optionsSchema } from "../core/config/options.ts";

interface FieldError {
  /** A path into the body, such as `seeds.3`, or a query parameter. */
  field: string;
  detail: string;
}

const MAX_FIELD_ERRORS = 20;
const FIELDS = new Set(Object.keys({ ...optionsSchema.shape, ...exportRequestSchema.shape }));

export class Problem extends Error {
  constructor(readonly status: number, detail: string, readonly errors?: FieldError[]) {
    super(detail);
  }

  static inField(field: string, detail: string, status: number = 400): Problem {
    return new Problem(status, `${field}: ${detail}`, [{ field, detail }]);
  }

  static ofIssues(issues: z.core.$ZodIssue[]): Problem {
    const errors = issues.flatMap((issue): FieldError[] =>
      issue.code === "unrecognized_keys"
        ? issue.keys.map((key) => ({ field: [...issue.path, key].join("."), detail: "is not accepted here" }))
        : [{ field: issue.path.join(".") || "body", detail: issue.message }]
    ).slice(0, MAX_FIELD_ERRORS);
    return new Problem(400, errors.map(({ field, detail }) => `${field}: ${detail}`).join("; "), errors);
  }

  /** Nothing for an error that is Godwit's own fault. */
  static of(error: unknown): Problem | undefined {
    if (error instanceof Problem) return error;
    if (error instanceof InputError) return ofWrongInput(error.message);
    if (error instanceof JobError) return new Problem(409, error.message);
    if (!(error instanceof HTTPException)) return undefined;
    return new Problem(error.status, error.status === 415 ? "Send the body as application/json." : error.message);
  }

  get response(): Response {
    const { status, message: detail, errors: errors } = this;
    const headers = new Headers({ "content-type": "application/problem+json" });
    if (status === 401) headers.set("www-authenticate", "Bearer");
    return Response.json({ title: STATUS_CODES[status], status, detail, errors }, { status, headers });
  }
}

/** The message speaks of flags, such as `--min-score`. A caller of the API knows them as fields: `minScore`. */
function ofWrongInput(message: string): Problem {
  const fields: string[] = [];
  const detail = message.replace(/--([a-z][a-z-]*)/g, (flag, name: string) => {
    const field = name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
    if (!FIELDS.has(field)) return flag;
    fields.push(field);
    return `"${field}"`;
  });
  const field = fields[0] ?? (message.startsWith("An example") ? "examples" : /\btopic/.exec(message)?.[0]);
  return new Problem(400, detail, field ? [{ field, detail }] : undefined);
}
