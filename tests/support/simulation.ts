// The real actors and a real store, on fake time, with a network and a web that a seed decides.
import FakeTimers from "@sinonjs/fake-timers";
import { FrontierAgent } from "../../actors/agent/agent.ts";
import { Classifier } from "../../actors/classifier/classifier.ts";
import { Coordinator } from "../../actors/coordinator/coordinator.ts";
import { ChangeDetector } from "../../actors/detector/detector.ts";
import { Cluster } from "../../actors/cluster/cluster.ts";
import { parseGivenOptions } from "../../core/config/options.ts";
import { makePlan } from "../../core/config/plan.ts";
import { FetchError } from "../../core/fetch_error.ts";
import { openForWriting } from "../../core/store/folder.ts";
import { page } from "./site.ts";

export function seededRandom(seed) {
  let state = Math.imul(seed, 0x9e3779b1) | 1;
  return () => ((state ^= state << 13, state ^= state >>> 17, state ^= state << 5) >>> 0) / 2 ** 32;
}

/** URL → reply. Every page can be reached from the first, some only through a redirect to another host. */
export function generatedWeb(random, hosts, size) {
  const urls = Array.from({ length: size }, (_, index) => `http://site-${index % hosts}.test/${index}`);
  const replies = new Map();
  urls.forEach((url, index) => {
    const links = [2 * index + 1, 2 * index + 2, Math.floor(random() * size)].filter((to) => to < size).map((to) => {
      if (to % 11 !== 5) return urls[to];
      const moved = `http://site-${(to + 1) % hosts}.test/moved-${to}`;
      replies.set(moved, { status: 301, headers: [["location", urls[to]]], html: "" });
      return moved;
    });
    const html = page(url, { links, text: index % 3 ? "" : "Glaciers carve valleys. A glacier moves slowly." });
    replies.set(url, { status: 200, headers: [["content-type", "text/html"]], html });
  });
  return { urls, replies };
}

/** Carries messages late, twice or not at all. */
class Network {
  receivers = new Map();
  /** Addresses whose messages, in and out, are held until they thaw. */
  frozen = new Map();

  constructor(random, faults) {
    Object.assign(this, { random, faults });
  }

  transport(address) {
    let open = true;
    return {
      listen: (receiver) => this.receivers.set(address, receiver),
      send: (to, payload) => open && this.#carry(address, to, payload.slice()),
      close: () => Promise.resolve(void (open = false, this.receivers.delete(address))),
    };
  }

  #carry(from, to, payload) {
    const { random, faults: { drop = 0, double = 0, late = 0, lateMs = 0 } } = this;
    const copies = random() < drop ? 0 : random() < double ? 2 : 1;
    for (let copy = 0; copy < copies; copy++) {
      const thaw = Math.max(0, ...[from, to].map((address) => (this.frozen.get(address) ?? 0) - Date.now()));
      const delay = thaw + random() * (random() < late ? lateMs : 100);
      setTimeout(() => this.receivers.get(to)?.message(from, payload), delay);
    }
  }
}

export class Simulation {
  /** Every request that reached the web, as `{ url, host, agent, headers, at, end }`. */
  requests = [];
  notices = [];
  agents = new Map();
  /** How long a host takes to answer an agent, in milliseconds. */
  latency = (_host, _agent) => 5 + 40 * this.random();
  #clock = FakeTimers.install({
    now: Date.UTC(2030, 0),
    toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "setImmediate", "Date", "performance"],
  });
  #dir = Deno.makeTempDirSync({ prefix: "godwit-simulation-" });
  #errors = [];
  #classifier;
  #run;
  #others = [];

  constructor({ seed, faults = {}, hosts = 5, size = 120, agents = ["a", "b", "c"] }) {
    this.random = seededRandom(seed);
    this.web = generatedWeb(this.random, hosts, size);
    this.network = new Network(this.random, faults);
    this.agentNames = agents;
    for (const name of agents) this.restartAgent(name);
    this.restartClassifier();
    new ChangeDetector(this.network.transport("detector"), (error) => this.#errors.push(error));
  }

  get store() {
    return this.#run.store;
  }

  get status() {
    return this.#run.coordinator.status;
  }

  get coordinator() {
    return this.#run.coordinator;
  }

  /** Moves the wall clock on while timers and the monotonic clock stand still, as when the machine sleeps. */
  suspend(ms) {
    this.#clock.setSystemTime(Date.now() + ms);
  }

  killAgent(name) {
    this.agents.get(name)?.close();
    this.agents.delete(name);
  }

  restartAgent(name, options = {}) {
    this.killAgent(name);
    const fetcher = { fetch: (request) => this.#answer(request, name), close() {} };
    const onError = (error) => this.#errors.push(error);
    const transport = this.network.transport(name);
    this.agents.set(
      name,
      new FrontierAgent(transport, {
        name,
        kind: "remote",
        labels: [],
        fetcher,
        allowPrivate: false,
        onError,
        ...options,
      }),
    );
  }

  restartClassifier() {
    this.#classifier?.close();
    this.#classifier = new Classifier(this.network.transport("classifier"), (error) => this.#errors.push(error));
  }

  /** Starts the coordinator. One that runs is first cut off without a word, as by a kill. */
  async startCoordinator(options = {}, runOptions = {}) {
    this.#killCoordinator();
    const store = await openForWriting(this.#dir);
    const cluster = new Cluster();
    const channel = cluster.connect("simulated", this.network.transport("hub"), this.agentNames);
    const coordinator = this.#newCoordinator({ store, cluster, channel }, options, runOptions);
    const run = this.#run = { store, cluster, channel, coordinator };
    coordinator.ended.then((ending) => run.ending = ending, (error) => run.killed || this.#errors.push(error));
  }

  /** Starts another crawl in the same process, as a server does. It gets an `ending` or an `error` when it ends. */
  async startOtherCrawl(options, prepare = () => {}) {
    const store = await openForWriting(`${this.#dir}/other-${this.#others.length}`);
    prepare(store);
    const coordinator = this.#newCoordinator({ ...this.#run, store }, options, {});
    const other = { store, coordinator };
    this.#others.push(other);
    coordinator.ended.then((ending) => other.ending = ending, (error) => other.error = error);
    return other;
  }

  #newCoordinator({ store, cluster, channel }, options, runOptions) {
    const plan = makePlan(parseGivenOptions(options), store.settings.get("plan"));
    const starts = { seeds: [{ url: this.web.urls[0], schemeGuessed: false }], examples: [] };
    const notify = (text) => this.notices.push(text);
    const secrets = { header: [], logins: {} };
    return new Coordinator(
      { store, plan, secrets, starts, trustsSeeds: false, notify, ...runOptions },
      { cluster, channels: [channel], toSharedActor: channel.send },
    );
  }

  async wait(ms) {
    await this.#clock.tickAsync(ms);
  }

  /** Lets time pass until the crawl ends, and calls `everySecond` on the way. Resolves to the ending. */
  async finish(everySecond = () => {}) {
    for (let second = 1; second <= 1200; second++) {
      await this.#clock.tickAsync(1000);
      if (this.#errors.length) throw this.#errors[0];
      if (this.#run.ending) return this.#run.ending;
      await everySecond(second);
    }
    throw new Error(`the crawl did not end: ${JSON.stringify(this.status)}`);
  }

  [Symbol.dispose]() {
    this.#killCoordinator();
    for (const name of this.agents.keys()) this.killAgent(name);
    this.#clock.uninstall();
    Deno.removeSync(this.#dir, { recursive: true });
  }

  #killCoordinator() {
    if (!this.#run) return;
    this.#run.killed = true;
    this.#run.channel.close();
    for (const { coordinator, store } of [this.#run, ...this.#others.splice(0)]) {
      coordinator.fail(new Error("killed"));
      store[Symbol.dispose]();
    }
  }

  async #answer({ url, headers: sent, signal }, agent) {
    const host = new URL(url).host;
    const request = { url, host, agent, headers: sent, at: Date.now() };
    const latency = this.latency(host, agent);
    signal.throwIfAborted();
    this.requests.push(request);
    await new Promise((resolve) => setTimeout(resolve, latency));
    request.end = Date.now();
    signal.throwIfAborted();
    const { status = 404, headers = [], html = "", failure } = this.web.replies.get(url) ?? {};
    if (failure) throw new FetchError(failure);
    return { status, headers, body: new TextEncoder().encode(html), wireBytes: html.length, firstByteMs: latency };
  }
}
