// The checks of a new crawl's options. All of them run, so that one answer names every field at fault.
import type { GivenOptions } from "../../core/config/options.ts";
import { makePlan } from "../../core/config/plan.ts";
import { requireToken } from "../../core/config/token.ts";
import { fieldError, UserError } from "../../core/errors.ts";
import { checkSelectors } from "../../core/fields/check.ts";
import { FieldErrors, MAX_FIELD_ERRORS } from "../../core/field_errors.ts";
import { requireBrowser } from "../../core/render/find_browser.ts";
import { checkHasTerms } from "../../ml/text/query.ts";
import type { Folders } from "./folders.ts";
import { checkNoPrivateAddress, checkSeedUrls } from "./policy.ts";

/** The options of a new crawl, and the name that is wanted for its folder. */
export type NewCrawl = GivenOptions & { id?: string };

interface Server {
  folders: Folders;
  allowPrivate: boolean;
}

/** A field may only seem wrong because one of these is. */
const DEPENDS_ON: Record<string, string[]> = {
  topic: ["topics"],
  strategy: ["topic", "topics", "examples", "goal"],
  examples: ["topic", "topics"],
  track: ["field"],
  render: ["agent", "nats"],
};

/** What is wrong with a new crawl. `malformed` names the fields that were left out, since they could not be read. */
export async function errorsOfNewCrawl(
  { id, ...given }: NewCrawl,
  { folders, allowPrivate }: Server,
  malformed: string[] = [],
): Promise<UserError[]> {
  const { content, item, ignore = [], field = [], agent = [], nats, render = "never" } = given;
  const selectors = [{ content }, { item }, ...ignore.map((css) => ({ ignore: [css] }))];
  const checks = [
    () => checkHasSeeds(given),
    () => checkSeedUrls(given),
    () => allowPrivate || checkNoPrivateAddress(given),
    ...[...selectors, ...field.map((text) => ({ field: [text] }))].map((one) => () => checkSelectors(one)),
    () => agent.length && requireToken("A crawl with remote agents", "agent"),
    () => render === "never" || agent.length || nats || requireBrowser(),
    () => id && folders.checkFree(id),
  ];
  const errors = await errorsOfPlan(given);
  for (const check of checks) if (errors.length < MAX_FIELD_ERRORS) errors.push(...await errorsOf(check));

  const wrong = [...malformed, ...errors.map(optionOf)];
  const isOwnFault = (name: string): boolean =>
    !malformed.includes(name) && !DEPENDS_ON[name]?.some((other) => wrong.includes(other));
  return errors.filter((error) => isOwnFault(optionOf(error)));
}

function checkHasSeeds({ seeds, searxng, topic, topics, examples }: GivenOptions): void {
  const hasTopic = topic?.length || topics?.length || examples?.some(({ topics }) => topics?.length);
  if (!seeds?.length && !(searxng && hasTopic)) throw fieldError("seeds", "give at least one URL to start from");
}

/** Making a plan stops at the first contradiction, so it is tried again without the option at fault. */
async function errorsOfPlan(given: GivenOptions): Promise<UserError[]> {
  const [error] = await errorsOf(() => makePlan(given).topics.forEach(checkHasTerms));
  if (!error) return [];
  const rest = Object.entries(given).filter(([name]) => name !== optionOf(error));
  return rest.length < Object.keys(given).length ? [error, ...await errorsOfPlan(Object.fromEntries(rest))] : [error];
}

async function errorsOf(check: () => unknown): Promise<UserError[]> {
  try {
    await check();
    return [];
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return error instanceof FieldErrors ? error.errors : [error];
  }
}

function optionOf({ field = "" }: UserError): string {
  return field.split(".")[0];
}
