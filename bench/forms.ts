// Compares the hunt for forms with other strategies, offline, on the web that forms_web.ts lays out.
// Each topic has three seed sites, and a budget of 30 requests for each of its forms.
import { z } from "zod";
import { ON_TOPIC, type Topic } from "../core/config/topic.ts";
import { huntOptions } from "../core/forms/options.ts";
import { siteRelevance } from "../core/forms/relevance.ts";
import { siteOf } from "../core/url/site.ts";
import { readLabelledForms } from "../datasets/labelled_forms.ts";
import { readTopics, readWeb } from "../datasets/labelled_web.ts";
import type { Strategy } from "../ml/contracts.ts";
import { foundFormsOf } from "../ml/forms/found_forms.ts";
import { formHunt } from "../ml/forms/hunt.ts";
import { createLearner } from "../ml/learner/learner.ts";
import { mean } from "../ml/math/metrics.ts";
import { replay } from "../ml/replay/replay.ts";
import { STRATEGIES } from "../ml/strategies/index.ts";
import { type HuntTask, layOut } from "./support/forms_web.ts";

const REQUESTS_PER_FORM = 30;

if (Deno.args.length !== 3) {
  console.error("Usage: deno run -A bench/forms.ts ARTICLES.jsonl[.br] TOPICS.jsonl FORMS.jsonl[.br]");
  Deno.exit(2);
}

const labelled = readLabelledForms(Deno.args[2]);
const articles = readWeb(Deno.args[0]);
const { pages, tasks } = layOut(articles, readTopics(Deno.args[1], articles), {
  searches: labelled.flatMap(({ form, kind }) => kind === "search" ? form : []),
  others: labelled.flatMap(({ form, kind }) => kind === "search" ? [] : form),
});

/** Does the agents' part, and shows the hunt each page's forms. */
function hunt(topics: Topic[], huntLearning: boolean): Strategy {
  const strategy = formHunt(topics, z.object(huntOptions).parse({ huntLearning }));
  const observe = strategy.observe.bind(strategy);
  strategy.observe = (visit) => observe(Object.assign(visit, { forms: foundFormsOf(pages.get(visit.url)!.forms) }));
  return strategy;
}

async function evaluate({ topic, seeds, wanted }: HuntTask, strategy: Strategy): Promise<Record<string, number>> {
  const budget = REQUESTS_PER_FORM * wanted.length;
  const fetched = await replay({ pages, seeds, budget, strategy, learner: createLearner([topic]) });
  const sites = Map.groupBy(fetched, ({ url }) => siteOf(url));
  const exported = fetched.filter(({ url }) =>
    foundFormsOf(pages.get(url)!.forms).length &&
    siteRelevance(sites.get(siteOf(url))!.map(({ scores }) => scores[0])) >= ON_TOPIC
  );
  const hits = (among: { url: string }[]): number => among.filter(({ url }) => wanted.includes(url)).length;
  return {
    "forms per 100 requests, first third": 100 * hits(fetched.slice(0, budget / 3)) / (budget / 3),
    "whole budget": 100 * hits(fetched) / budget,
    "% exported": 100 * hits(exported) / wanted.length,
    "% precision": exported.length ? 100 * hits(exported) / exported.length : NaN,
  };
}

const COMPARED: Record<string, (topics: Topic[]) => Strategy> = {
  "hunt": (topics) => hunt(topics, true),
  "hunt without learning": (topics) => hunt(topics, false),
  "learned": STRATEGIES.learned,
  "breadth-first": STRATEGIES["breadth-first"],
};

console.log(
  `${pages.size} pages, ${tasks.length} topics, ${tasks.flatMap(({ wanted }) => wanted).length} forms on them`,
);
for (const [name, create] of Object.entries(COMPARED)) {
  const results: Record<string, number>[] = [];
  for (const task of tasks) results.push(await evaluate(task, create([task.topic])));
  const means = Object.keys(results[0]).map((figure) =>
    `${figure} ${mean(results.map((result) => result[figure]).filter(Number.isFinite)).toFixed(2)}`
  );
  console.log(`${name}: ${means.join("; ")}`);
}
