import { InputError } from "../errors.ts";
import { type GivenOptions, type Options, optionsSchema, type StrategyName } from "./options.ts";
import { type Example, indexOfTopic, type Topic, topicFromText } from "./topic.ts";

/** The options that a crawl runs with and stores. Seeds and examples go to the frontier instead. */
export interface Plan extends Omit<Options, "seeds" | "examples" | "topic" | "strategy"> {
  strategy: StrategyName;
}

/** Lays the given options over those that the crawl's folder holds, if any. */
export function makePlan(given: GivenOptions, stored?: Plan): Plan {
  const { seeds: _, examples, topic: __, ...options } = optionsSchema.parse({ ...stored, ...given });
  const named = topicsOf(given);
  const topics = named.length ? named : stored?.topics ?? topicsOfExamples(given);
  const strategy = options.strategy ?? (topics.length || options.goal === "forms" ? "learned" : "breadth-first");
  const plan = { ...options, topics, strategy };

  checkExamples(examples, topics);
  if (!topics.length && !huntsForms(plan) && ["learned", "best-first", "shark"].includes(strategy)) {
    throw new InputError(`--strategy ${strategy} ranks links by topic: add --topic.`);
  }
  checkAgents(plan);
  if (stored) checkSameCrawl(plan, stored);
  return plan;
}

/** With another strategy named, a crawl for forms only collects those that it comes across. */
export function huntsForms({ goal, strategy }: Plan): boolean {
  return goal === "forms" && strategy === "learned";
}

export function checkExamples(examples: Example[], topics: Topic[]): void {
  const stray = examples.flatMap((example) => example.topics).find((name) => indexOfTopic(topics, name) < 0);
  if (stray !== undefined) {
    throw new InputError(`An example names the topic "${stray}", but the crawl has ${describeTopics(topics)}.`);
  }
  if (!topics.length && examples.length) throw new InputError("Examples need a topic: add --topic.");
}

function topicsOf({ topic = [], topics = [] }: GivenOptions): Topic[] {
  const all = [...topic.map(topicFromText), ...topics];
  const twice = all.find(({ name }, index) => all.findIndex((other) => other.name === name) < index);
  if (twice) throw new InputError(`Two topics are named "${twice.name}". Give each its own name, as name=words.`);
  const empty = all.find(({ words, terms }) => !terms.length && !/[\p{L}\p{N}]/u.test(words));
  if (empty) throw new InputError(`The topic "${empty.name}" has no words.`);
  return all;
}

function topicsOfExamples({ examples = [] }: GivenOptions): Topic[] {
  const names = new Map(
    examples.flatMap((example) => example.topics).reverse().map((name) => [name.toLowerCase(), name]),
  );
  return [...names.values()].reverse().map((name) => ({ name, words: name, terms: [], tolerance: 0 }));
}

function checkAgents({ workers, agent, nats, proxy }: Plan): void {
  const hasRemote = agent.length > 0 || Boolean(nats);
  if (workers === 0 && !hasRemote) throw new InputError("With --workers 0, nobody would fetch: add --agent or --nats.");
  if (proxy && hasRemote) {
    throw new InputError("--proxy cannot bind remote agents. Set HTTP_PROXY and HTTPS_PROXY where each agent runs.");
  }
}

/** Stored scores and priorities mean nothing under other topics or another strategy. */
function checkSameCrawl(plan: Plan, stored: Plan): void {
  const advice = "Use another --dir for a new crawl";
  if (JSON.stringify(plan.topics) !== JSON.stringify(stored.topics)) {
    const held = describeTopics(stored.topics);
    throw new InputError(`This folder holds a crawl with ${held}. ${advice}, or leave the topics out to resume.`);
  }
  if (plan.goal !== stored.goal) {
    throw new InputError(`This folder holds a crawl for ${stored.goal}. ${advice}, or leave --goal out to resume.`);
  }
  if (plan.strategy !== stored.strategy) {
    throw new InputError(`This folder holds a ${stored.strategy} crawl. ${advice}, or leave --strategy out to resume.`);
  }
}

function describeTopics(topics: Topic[]): string {
  if (!topics.length) return "no topic";
  return `the topic${topics.length > 1 ? "s" : ""} ${topics.map(({ name }) => `"${name}"`).join(", ")}`;
}
