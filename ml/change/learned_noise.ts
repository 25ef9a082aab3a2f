import { fnvHash } from "../math/fnv.ts";
import type { Difference } from "./difference.ts";
import { type Edit, sidesOf } from "./edits.ts";
import {
  type Experience,
  keepsFlipping,
  keepsMoving,
  movedTwice,
  type Moves,
  type Observation,
  rememberVisit,
} from "./noise_memory.ts";
import { partsOf } from "./parts.ts";

/** What experience says of a visit's edits. */
export interface LearnedNoise extends Omit<Observation, "isDoubtful"> {
  noise: Set<Edit>;
  /** The edits that would be noise if their parts changed on the section's other pages too. */
  doubtful: Set<Edit>;
}

/** Finds the noise among the edits that seem significant. */
export function learnedNoise(edits: Edit[], difference: Difference, experience: Experience): LearnedNoise {
  const all = partsOf(edits, difference);
  const moves: Moves = {};
  for (const [i, { parts }] of all.entries()) {
    for (const part of parts) moves[part] ??= fnvHash(sidesOf(edits[i]).at(-1)!.block.text);
  }
  const texts = all.flatMap(({ texts }) => texts);
  const page = rememberVisit(experience.page, [...Object.keys(moves), ...texts]);
  const movingInSection = new Set(experience.movingInSection);
  const [noise, doubtful] = [new Set<Edit>(), new Set<Edit>()];
  for (const [i, { parts, texts, isTypical }] of all.entries()) {
    const vouchable = parts.filter((part) => isTypical || movedTwice(page, part));
    const isNoise = parts.some((part) => keepsMoving(page, part)) || texts.every((text) => keepsFlipping(page, text)) ||
      vouchable.some((part) => movingInSection.has(part));
    if (isNoise) noise.add(edits[i]);
    else if (vouchable.length) doubtful.add(edits[i]);
  }
  return { noise, doubtful, moves, texts };
}
