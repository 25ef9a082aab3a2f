import { resolve } from "node:path";
import { InputError } from "../errors.ts";
import { fieldNamesOf } from "../fields/selectors.ts";
import { canReplaceEncoder, resolveEncoder } from "./encoder.ts";
import { type GivenOptions, type Options, optionsSchema, type StrategyName } from "./options.ts";
import { indexOfTopic, type Topic, topicFromText } from "./topic.ts";

/** The options that a crawl runs with and stores. Seeds and examples go to the frontier instead. */
export interface Plan extends Omit<Options, "seeds" | "examples" | "topic" | "strategy"> {
  strategy: StrategyName;
}

/** Lays the given options over the stored ones, if any. Throws an `InputError` if they contradict each other. */
export function makePlan(given: GivenOptions, stored?: Plan): Plan {
  const { seeds: _, examples, topic: __, ...options } = optionsSchema.parse({ ...stored, ...given });
  const named = topicsOf(given);
  const topics = named.length ? named : stored?.topics ?? topicsOfExamples(given);
  const strategy = options.strategy ?? (topics.length || options.goal === "forms" ? "learned" : "breadth-first");
  const plan = { ...options, topics, strategy };

  if (given.encoder) plan.encoder = resolveEncoder(given.encoder);
  // A stored path must hold in any working folder.
  if (given.browser && /[\\/]/.test(given.browser)) plan.browser = resolve(given.browser);
  checkExamples(examples, topics);
  if (!topics.length && !huntsForms(plan) && ["learned", "best-first", "shark"].includes(strategy)) {
    throw new InputError(
      (option) => `${option("strategy")} ${strategy} ranks links by topic: add ${option("topic")}.`,
      { field: "strategy" },
    );
  }
  checkFields(plan);
  checkAgents(plan);
  if (stored) checkSameCrawl(plan, stored);
  checkShard(plan);
  return plan;
}

/** Whether the crawl ranks links to find forms. With another strategy, it only collects those that it comes across. */
export function huntsForms({ goal, strategy }: Plan): boolean {
  return goal === "forms" && strategy === "learned";
}

/** Whether the crawl keeps every page, and not only the relevant ones. */
export function keepsAllPages({ keep, topics }: Plan): boolean {
  return keep === "all" || !topics.length;
}

/** Throws an `InputError` if an example names an unknown topic, or there is no topic. */
export function checkExamples(examples: Options["examples"], topics: Topic[]): void {
  const unknown = examples.flatMap(({ topics }) => topics ?? []).find((name) => indexOfTopic(topics, name) < 0);
  if (unknown !== undefined) {
    throw new InputError(`An example names the topic "${unknown}", but the crawl has ${describeTopics(topics)}.`, {
      field: "examples",
    });
  }
  if (!topics.length && examples.length) {
    throw new InputError((option) => `Examples need a topic: add ${option("topic")}.`, { field: "topic" });
  }
}

function topicsOf({ topic = [], topics = [] }: GivenOptions): Topic[] {
  const all = [...topic.map(topicFromText), ...topics];
  const duplicate = all.find(({ name }, index) => all.findIndex((other) => other.name === name) < index);
  if (duplicate) {
    throw new InputError(`Two topics are named "${duplicate.name}". Give each its own name, as name=words.`, {
      field: "topic",
    });
  }
  const empty = all.find(({ words, terms }) => !terms.length && !/[\p{L}\p{N}]/u.test(words));
  if (empty) throw new InputError(`The topic "${empty.name}" has no words.`, { field: "topic" });
  return all;
}

function topicsOfExamples({ examples = [] }: GivenOptions): Topic[] {
  const names = new Map(
    examples.flatMap(({ topics }) => topics ?? []).reverse().map((name) => [name.toLowerCase(), name]),
  );
  return [...names.values()].reverse().map((name) => ({ name, words: name, terms: [], tolerance: 0 }));
}

function checkFields(plan: Plan): void {
  const names = fieldNamesOf(plan);
  const unknown = plan.track.find((name) => !names.includes(name));
  if (unknown !== undefined) {
    const known = names.length ? `The fields are ${names.join(", ")}` : "The crawl has none";
    throw new InputError(
      (option) => `${option("track")} ${unknown} names no field. ${known}: add ${option("field")} ${unknown}=SELECTOR.`,
      { field: "track" },
    );
  }
}

function checkAgents({ workers, agent, nats, proxy }: Plan): void {
  const hasRemote = agent.length > 0 || Boolean(nats);
  if (workers === 0 && !hasRemote) {
    throw new InputError(
      (option) => `With ${option("workers")} 0, nobody would fetch: add ${option("agent")} or ${option("nats")}.`,
      { field: "workers" },
    );
  }
  if (proxy && hasRemote) {
    throw new InputError(
      (option) =>
        `${option("proxy")} does not apply to remote agents. Set HTTP_PROXY and HTTPS_PROXY where each agent runs.`,
      { field: "proxy" },
    );
  }
}

function checkShard({ cluster, shard }: Plan): void {
  if (!cluster === !shard) return;
  throw new InputError(
    (option) => `${option("cluster")} and ${option("shard")} go together: add ${option(shard ? "cluster" : "shard")}.`,
    { field: shard ? "cluster" : "shard" },
  );
}

/** Stored scores and priorities mean nothing under other topics, another strategy or another encoder. */
function checkSameCrawl(plan: Plan, stored: Plan): void {
  function mismatch(field: "topic" | "goal" | "strategy" | "encoder" | "shard", held: string): InputError {
    const advice = (option: (name: string) => string): string =>
      `Use another ${option("dir")} for a new crawl, or leave ${
        field === "topic" ? "the topics" : option(field)
      } out to resume.`;
    return new InputError((option) => `This folder holds a ${held}. ${advice(option)}`, { field });
  }
  if (JSON.stringify(plan.topics) !== JSON.stringify(stored.topics)) {
    throw mismatch("topic", `crawl with ${describeTopics(stored.topics)}`);
  }
  // Its sites were chosen by its number.
  if (plan.shard !== stored.shard) {
    throw mismatch("shard", stored.shard ? `crawl's shard ${stored.shard}, not ${plan.shard}` : "crawl without shards");
  }
  if (plan.goal !== stored.goal) throw mismatch("goal", `crawl for ${stored.goal}`);
  if (plan.strategy !== stored.strategy) throw mismatch("strategy", `${stored.strategy} crawl`);
  if (!canReplaceEncoder(stored.encoder, plan.encoder)) {
    throw mismatch("encoder", `crawl with the encoder ${stored.encoder}`);
  }
}

function describeTopics(topics: Topic[]): string {
  if (!topics.length) return "no topic";
  return `the topic${topics.length > 1 ? "s" : ""} ${topics.map(({ name }) => `"${name}"`).join(", ")}`;
}
