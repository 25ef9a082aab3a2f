import { counted, number, percent } from "./format.ts";
import type { Caveats, Comparison } from "../../service/compare.ts";

const MIN_PAGES = 200;
const MIN_RELEVANT = 20;

/** Why the figures of a comparison may mislead, one sentence or two for each reason. */
export function warningsAbout({ pages, relevant, budget }: Comparison, caveats: Caveats): string[] {
  const { chosenBy, textless, cutAt, unknownLabels } = caveats;
  const isSmall = pages < MIN_PAGES || relevant < MIN_RELEVANT;
  return [
    isSmall &&
    `This is too small for a fair comparison: with ${counted(pages, "page")}, ${
        number(relevant)
      } on topic, chance decides ` +
      `much. Use at least ${MIN_PAGES}, with ${MIN_RELEVANT} on topic.`,
    relevant > pages / 2 &&
    `This is too focused for a fair comparison: ${
      percent(relevant / pages)
    } of the pages are on topic, so any order does well.`,
    chosenBy && chosenBy !== "breadth-first" &&
    `The ${chosenBy} strategy chose these pages, so the others never meet the off-topic pages that it avoided. ` +
      "Compare on a breadth-first crawl.",
    budget > pages / 2 &&
    `A budget of ${number(budget)} covers ${percent(budget / pages)} of the pages, so all strategies end much alike.`,
    textless > 0 &&
    `The text of ${counted(textless, "page")} is not stored, so the title and the words around the links stand in. ` +
      "Crawl with --keep all to store it.",
    cutAt !== undefined && `Only the first ${number(cutAt)} pages take part.`,
    unknownLabels > 0 && `The pages lack ${counted(unknownLabels, "labelled URL")}.`,
  ].filter((warning) => typeof warning === "string");
}
