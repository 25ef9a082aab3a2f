import { PLACES } from "./blocks.ts";
import { type Edit, sidesOf } from "./edits.ts";
import { kindsOf } from "./tokens.ts";

const PASSING = new Set(["age", "counter", "opaque", "clock", "sign"]);

/** Hand rules: an edit matters if it is in the main content and changes more than an age, a counter or a token. */
export function mattersByRule(edit: Edit): boolean {
  return !edit.moved &&
    sidesOf(edit).some(({ block, changed }) =>
      block.places & PLACES.content && kindsOf(changed, block.text).some((kind) => !PASSING.has(kind))
    );
}
