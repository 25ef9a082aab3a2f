import { MAX_REPLAY_PAGES } from "../../ml/replay/web.ts";
import { counted, number, percent } from "./format.ts";
import type { Setup } from "../../service/compare.ts";

const FEWEST_PAGES = 200;
const FEWEST_RELEVANT = 20;

/** Why the figures of a race may mislead, one sentence or two for each reason. */
export function warningsAbout({ source: { web, chosenBy }, course, unknownLabels }: Setup): string[] {
  const { pages: { size: pages }, relevant: { size: relevant }, budget } = course;
  const isSmall = pages < FEWEST_PAGES || relevant < FEWEST_RELEVANT;
  return [
    isSmall &&
    `This is too small for a fair race: with ${counted(pages, "page")}, ${number(relevant)} on topic, chance decides ` +
      `much. Use at least ${FEWEST_PAGES}, with ${FEWEST_RELEVANT} on topic.`,
    relevant > pages / 2 &&
    `This is too focused for a fair race: ${
      percent(relevant / pages)
    } of the pages are on topic, so any order does well.`,
    chosenBy && chosenBy !== "breadth-first" &&
    `The ${chosenBy} strategy chose these pages, so the others are spared the wrong turns that it left out. ` +
      "Race on a breadth-first crawl.",
    budget > pages / 2 &&
    `A budget of ${number(budget)} covers ${percent(budget / pages)} of the pages, so all strategies end much alike.`,
    web.textless > 0 &&
    `The text of ${
        counted(web.textless, "page")
      } is not stored, so the title and the words around the links stand in. ` +
      "Crawl with --keep all to store it.",
    web.isFull && `Only the first ${number(MAX_REPLAY_PAGES)} pages take part.`,
    unknownLabels > 0 && `The pages lack ${counted(unknownLabels, "labelled URL")}.`,
  ].filter((doubt) => typeof doubt === "string");
}
