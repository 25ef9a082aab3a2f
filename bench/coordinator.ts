// The pages a second that one coordinator can take in. Its agents cost nothing: each page is parsed and scored
// beforehand, and shipped as soon as it is leased. The classifier is the real one. Usage: coordinator.ts [PAGE_BYTES...]
import { processResponse } from "../actors/agent/visit.ts";
import { Coordinator } from "../actors/coordinator/coordinator.ts";
import { LocalWorkers } from "../actors/cluster/local_workers.ts";
import { Mailbox } from "../actors/mailbox.ts";
import {
  type Lease,
  type Outcome,
  type Rules,
  type Task,
  toAgentSchema,
  type ToCoordinator,
} from "../actors/messages.ts";
import type { Receiver, Transport } from "../actors/transports/transport.ts";
import { parseGivenOptions } from "../core/config/options.ts";
import { makePlan, type Plan } from "../core/config/plan.ts";
import { secretsOf } from "../core/config/secrets.ts";
import { openForWriting } from "../core/store/folder.ts";
import { loadRelevanceModel } from "../ml/relevance/model.ts";
import { createLearner } from "../ml/learner/learner.ts";
import { generatedPage, TOPIC } from "./support/generated_web.ts";

const HOSTS = 200;
const PAGES = 10_000;
const AGENTS = ["a", "b", "c", "d"];
const PAGES_A_SHIPMENT = 64;
const ORIGINS = Array.from({ length: HOSTS }, (_, host) => `http://site-${host}.test`);

async function readAllPages(plan: Plan, pageBytes: number): Promise<Map<string, Outcome>> {
  const relevanceModel = loadRelevanceModel((await createLearner(plan.topics).publish()).relevanceModel);
  const outcomes = new Map();
  const rules = { robotsTags: true, linkContext: true } as Rules;
  for (let id = 0; id < PAGES; id++) {
    const url = `${ORIGINS[id % HOSTS]}/page/${id}`;
    const task = { url, kind: "page", keep: plan.keep === "all" } as Task;
    const body = new TextEncoder().encode(generatedPage(id, { hosts: HOSTS, pages: PAGES, pageBytes }, ORIGINS));
    const response = { status: 200, headers: [], body, wireBytes: body.length, firstByteMs: 0 };
    outcomes.set(url, await processResponse({ task, response }, { rules, relevanceModel, compression: "fast" }));
  }
  return outcomes;
}

function transportIn(receivers: Map<string, Receiver>, address: string): Transport {
  return {
    listen: (receiver) => void receivers.set(address, receiver),
    send: (to, payload) => void setTimeout(() => receivers.get(to)?.message(address, payload)),
    close: () => Promise.resolve(),
  };
}

function startInstantAgent(name: string, transport: Transport, outcomes: Map<string, Outcome>): void {
  const mailbox = new Mailbox(transport, toAgentSchema);
  const send = (message: ToCoordinator) => mailbox.send("hub", message);
  function ship({ crawl, id, hosts }: Lease): void {
    const results = hosts.flatMap(({ tasks }) => tasks)
      .map((task) => ({ lease: id, task: task.id, outcome: outcomes.get(task.url)! }));
    while (results.length) {
      send({ type: "shipment", crawl, id, results: results.splice(0, PAGES_A_SHIPMENT), hosts: [], open: [] });
    }
  }
  mailbox.listen({
    message(message) {
      if (message.type === "lease") ship(message);
      if (message.type !== "roll-call") return;
      send({ type: "hello", profile: { name, kind: "remote", labels: [], allowPrivate: false }, models: [] });
    },
    error: console.error,
  });
}

async function measure(pageBytes: number, keep: string): Promise<void> {
  const plan = makePlan(parseGivenOptions({ topic: TOPIC, keep, maxPages: PAGES, delay: 0, sitemaps: false }));
  const outcomes = await readAllPages(plan, pageBytes);
  const dir = Deno.makeTempDirSync({ prefix: "godwit-bench-" });
  const store = await openForWriting(dir);
  const workers = new LocalWorkers(dir, 0);
  const receivers = new Map<string, Receiver>();
  for (const name of AGENTS) startInstantAgent(name, transportIn(receivers, name), outcomes);
  const channels = [workers.local, workers.cluster.connect("fleet", transportIn(receivers, "hub"), AGENTS)];
  const seeds = ORIGINS.map((origin, host) => ({ url: `${origin}/page/${host}`, schemeGuessed: false }));
  const secrets = { ...secretsOf(plan), logins: {} };
  const startedAt = performance.now();
  const coordinator = new Coordinator(
    { store, plan, secrets, starts: { seeds, examples: [] }, trustsSeeds: false, notify: console.error },
    { cluster: workers.cluster, channels, toSharedActor: (actor, message) => workers.toSharedActor(actor, message) },
  );
  await coordinator.ended;
  const { pages, kept } = coordinator.status;
  const rate = Math.round(1000 * pages / (performance.now() - startedAt));
  console.log(`${pages} pages of ${pageBytes} bytes, ${kept} kept: ${rate} pages/s`);
  await Promise.all([workers.close(), channels[1].close()]);
  store[Symbol.dispose]();
  Deno.removeSync(dir, { recursive: true });
}

for (const pageBytes of Deno.args.length ? Deno.args.map(Number) : [2000, 10_000]) {
  for (const keep of ["relevant", "all"]) await measure(pageBytes, keep);
}
