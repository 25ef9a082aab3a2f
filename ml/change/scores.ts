// The probability that each edit is significant, from the two versions alone.
import { isIndex, lengthOf } from "./blocks.ts";
import type { Difference } from "./difference.ts";
import { type Features, featuresOf } from "./features.ts";
import { type Network, probabilityOf } from "./network.ts";
import { certainEdits, isBuildNumber, isNewEntry, isOutOfSight, isPassing, rewordsAction } from "./rules.ts";

/** One edit as it is scored: by a rule if one applies, and else by the net. */
export interface Evidence {
  features: Features;
  byRule?: boolean;
  /** Whether it counts unless experience says otherwise, as when it rewords a button for ordering. */
  isPresumed?: boolean;
}

/** The evidence on each edit. Where no text changed there is one entry, for the markup. */
export function evidenceOf(difference: Difference): Evidence[] {
  const certain = certainEdits(difference.edits);
  const listsEntries = isIndex(difference.after) && !difference.after.some(({ offer }) => offer);
  return featuresOf(difference).map((features, i) => {
    const edit = difference.edits[i];
    const isNoise = !edit || isPassing(edit) || isOutOfSight(edit) || isBuildNumber(edit, difference.after);
    if (certain.has(edit)) return { features, byRule: true };
    if (edit && (rewordsAction(edit) || listsEntries && isNewEntry(edit))) return { features, isPresumed: true };
    return { features, byRule: isNoise ? false : undefined };
  });
}

/** From 0 to 1. */
export function scoreOf(network: Network, { features, byRule, isPresumed }: Evidence): number {
  return Number(byRule ?? (isPresumed || probabilityOf(network, features)));
}

/** In a part that the user chose, every edit of the wording counts. Whoever chooses a lone counter gets that too. */
export function chosenEvidenceOf(difference: Difference): Evidence[] {
  const edited = difference.edits.map(({ before, after }) => (after ?? before)!.block);
  const isMostlyEdited = lengthOf(edited) > lengthOf(difference.after) / 2;
  return evidenceOf(difference).map((evidence) => {
    const { features, byRule } = evidence;
    if (!edited.length || features.isMoved || features.isReflowed) return evidence;
    return isMostlyEdited ? { features, byRule: true } : { features, byRule, isPresumed: true };
  });
}
