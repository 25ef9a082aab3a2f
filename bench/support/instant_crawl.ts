// A coordinator whose agents cost nothing: each page is parsed and scored beforehand, and shipped as soon as it is
// leased. The classifier is the real one.
import { processResponse } from "../../actors/agent/visit.ts";
import { LocalWorkers } from "../../actors/cluster/local_workers.ts";
import { Coordinator } from "../../actors/coordinator/coordinator.ts";
import { Shard } from "../../actors/coordinator/shards/shard.ts";
import { Mailbox } from "../../actors/mailbox.ts";
import {
  type Lease,
  type Outcome,
  type Rules,
  type Task,
  toAgentSchema,
  type ToCoordinator,
} from "../../actors/messages.ts";
import type { Receiver, Transport } from "../../actors/transports/transport.ts";
import type { Plan } from "../../core/config/plan.ts";
import { secretsOf } from "../../core/config/secrets.ts";
import { openForWriting } from "../../core/store/folder.ts";
import { readFolderStatus, type Status } from "../../core/store/status.ts";
import { createLearner } from "../../ml/learner/learner.ts";
import { loadRelevanceModel } from "../../ml/relevance/model.ts";
import { generatedPage, type WebShape } from "./generated_web.ts";

const AGENTS = ["a", "b", "c", "d"];
const PAGES_A_SHIPMENT = 64;
/** For a site's tdmrep.json. */
const NOT_FOUND: Outcome = { type: "failure", reason: "not-found", detail: "404", requested: true, outlook: "lasting" };

/** The origins of a generated web that is not served. */
export function originsOf({ hosts }: WebShape): string[] {
  return Array.from({ length: hosts }, (_, host) => `http://site-${host}.test`);
}

/** What an agent would make of each page on the origins that `includes` accepts, by URL. */
export async function readPages(
  plan: Plan,
  shape: WebShape,
  includes: (origin: string) => boolean = () => true,
): Promise<Map<string, Outcome>> {
  const relevanceModel = loadRelevanceModel((await createLearner(plan.topics).publish()).relevanceModel);
  const origins = originsOf(shape);
  const isIncluded = origins.map((origin) => includes(origin));
  const outcomes = new Map();
  const rules = { robotsTags: true, linkContext: true } as Rules;
  for (let id = 0; id < shape.pages; id++) {
    if (!isIncluded[id % shape.hosts]) continue;
    const url = `${origins[id % shape.hosts]}/page/${id}`;
    const task = { url, kind: "page", keep: plan.keep === "all" } as Task;
    const body = new TextEncoder().encode(generatedPage(id, shape, origins));
    const headers: [string, string][] = [["content-type", "text/html; charset=utf-8"]];
    const response = { status: 200, headers, body, wireBytes: body.length, firstByteMs: 0 };
    outcomes.set(url, await processResponse({ task, response }, { rules, relevanceModel, compression: "fast" }));
  }
  return outcomes;
}

/** Crawls the web into a temporary folder. `measure` is called at the start, and what it returns at the end. */
export async function instantCrawl<Figures>(
  plan: Plan,
  shape: WebShape,
  outcomes: Map<string, Outcome>,
  measure: () => (status: Status) => Figures,
): Promise<Figures> {
  await using cleanup = new AsyncDisposableStack();
  const dir = cleanup.adopt(
    Deno.makeTempDirSync({ prefix: "godwit-bench-" }),
    (dir) => Deno.remove(dir, { recursive: true }),
  );
  const store = cleanup.use(await openForWriting(dir));
  const notify = console.error;
  const shard = plan.shard ? cleanup.use(await Shard.open(store, plan, { notify })) : undefined;
  const workers = cleanup.adopt(new LocalWorkers(dir, 0), (workers) => workers.close());
  const receivers = new Map<string, Receiver>();
  for (const name of AGENTS) startInstantAgent(name, transportIn(receivers, name), outcomes);
  const fleet = workers.cluster.connect("fleet", transportIn(receivers, "hub"), AGENTS);
  cleanup.defer(() => fleet.close());
  const seeds = originsOf(shape).map((origin, host) => ({ url: `${origin}/page/${host}`, schemeGuessed: false }));
  const secrets = { ...secretsOf(plan), logins: {} };
  const finish = measure();
  await new Coordinator(
    { store, plan, secrets, starts: { seeds, examples: [] }, trustsSeeds: false, notify, shard },
    {
      cluster: workers.cluster,
      channels: [workers.local, fleet],
      toSharedActor: (actor, message) => workers.toSharedActor(actor, message),
    },
  ).ended;
  return finish(readFolderStatus(store, false));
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
      .map((task) => ({ lease: id, task: task.id, outcome: outcomes.get(task.url) ?? NOT_FOUND }));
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
