// The values of Content-Signal (contentsignals.org) and Content-Usage (draft-ietf-aipref-vocab). Sites mix up the two
// vocabularies, so each is read with the words of both.
import { setOf, USES, type UseSet } from "./uses.ts";

/** What one statement says. A use in neither set is left open. */
export interface Preferences {
  allowed: UseSet;
  reserved: UseSet;
}

/** Also those of earlier drafts, which sites still send. */
const LABELS = new Map([
  ["search", setOf("search")],
  ...["ai-input", "ai-use", "ai-output"].map((label) => [label, setOf("ai-input")] as const),
  ...["ai-train", "train-ai", "train-genai"].map((label) => [label, setOf("ai-train")] as const),
]);
/** The earlier drafts' labels for all automated use. They hold where a statement says nothing more exact. */
const GENERAL_LABELS = ["bots", "all"];
const PAIR = /(?:^|[\s,;])([a-z][\w-]*)[ \t]*=[ \t]*(y|yes|n|no)(?![^\s,;])/g;

/** Reads a list such as `search=yes, ai-train=no`. The last value of a label counts, and all else is ignored. */
export function readPreferences(text: string): Preferences {
  const isAllowed = new Map(text.toLowerCase().matchAll(PAIR).map(([, label, value]) => [label, value[0] === "y"]));
  let [allowed, reserved] = [0, 0];
  for (const [label, uses] of LABELS) {
    if (isAllowed.get(label) === true) allowed |= uses;
    if (isAllowed.get(label) === false) reserved |= uses;
  }
  const general = GENERAL_LABELS.map((label) => isAllowed.get(label));
  if (general.includes(false)) reserved |= setOf(...USES) & ~allowed;
  else if (general.includes(true)) allowed = setOf(...USES);
  return { allowed: allowed & ~reserved, reserved };
}
