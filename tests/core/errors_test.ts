import assert from "node:assert/strict";
import { makePlan } from "../../core/config/plan.ts";
import { InputError, JobError } from "../../mod.ts";

Deno.test("the public errors are made like any Error, and have a default code", () => {
  const cause = new Error("below");
  for (const [ErrorClass, name, code] of [[InputError, "InputError", "invalid"], [JobError, "JobError", "failed"]]) {
    const error = new ErrorClass("It broke.", { cause });
    assert.deepEqual([String(error), error.cause, error.code, error.field], [
      `${name}: It broke.`,
      cause,
      code,
      undefined,
    ]);
    assert.equal(new ErrorClass().message, "");
  }
});

Deno.test("an error names options as flags for the terminal, and as fields for the API", () => {
  assert.throws(() => makePlan({ strategy: "shark" }), {
    field: "strategy",
    message: "--strategy shark ranks links by topic: add --topic.",
    detail: '"strategy" shark ranks links by topic: add "topic".',
  });
  // What the user typed is never taken for a flag.
  assert.throws(() => makePlan({ topic: ["--delay=a", "--delay=b"] }), { field: "topic", detail: /"--delay"/ });
});
