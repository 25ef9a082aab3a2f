// Fits the networks that score pages and links to what crawls of labelled topics have seen.
import { LINK_FEATURES } from "../ml/links/features.ts";
import { Adam } from "../ml/math/adam.ts";
import { sigmoid } from "../ml/math/logistic.ts";
import { mean } from "../ml/math/metrics.ts";
import { activationsOf, logitOf, type Network } from "../ml/math/network.ts";
import { seededRandom, shuffled } from "../ml/math/random.ts";
import { RELEVANCE_FEATURES } from "../ml/relevance/page_context.ts";
import type { Weights } from "../ml/weights/shipped.ts";
import type { Rows, TrainingRow } from "./learning_rows.ts";

/** A shipped network is the mean of several, since one alone varies much with its random start. */
const NETWORKS = 3;
const UNITS = 8;
const EPOCHS = 3;
const BATCH = 128;
const LEARNING_RATE = 0.02;
/** The strength of the L2 penalty. */
const DECAY = 1e-4;
const MIN_UNIT_NORM = 0.1;
/** The share of a page's features that is hidden in each step, so that the network depends on no single cue. */
const PAGE_DROPOUT = 0.05;
/** The step size and the L2 penalty of each group's own intercept. */
const INTERCEPT_RATE = 0.1;
const INTERCEPT_DECAY = 0.01;

/** More of these must never lower a score. Weights that cancel each other would fail on another site. */
const RISING =
  /typed|related|profile|contrast|embedding|outcomes|narrower|meaning|hits|attention|topic's|^pages (of|with|in)|spread|the kind|(neighbours'|parent's|mean|^first) score/;
const FALLING = /misses|navigation|another kind/;
/** These describe the whole crawl, and say which cues to trust. */
const CRAWL_STATE = /bias|nothing found|fetched|prevalence|fit|has neighbours|examples|maturity|encoded|pages seen/;
/** The other features, such as an anchor's length, mean something else on each site, so their weights decay faster. */
const WEAK_DECAY = 0.1;
/** Too few training sites have such pages to fit their weights. */
const FIXED: Record<string, number> = { "contents page": 1.5, "utility page": -1 };

/** Returns the function that holds a network's weights to what their features allow, after a step of size `rate`. */
function constraintsOn({ linear, hidden, output }: Network, names: string[]): (rate: number) => void {
  const signs = names.map((name) => RISING.test(name) ? 1 : FALLING.test(name) ? -1 : 0);
  const isWeak = names.map((name, i) => !signs[i] && !CRAWL_STATE.test(name));
  return (rate) =>
    names.forEach((name, i) => {
      const allowed = (weight: number, out: number): number =>
        name in FIXED || signs[i] * out * weight < 0 ? 0 : isWeak[i] ? weight * (1 - rate * WEAK_DECAY) : weight;
      linear[i] = FIXED[name] ?? allowed(linear[i], 1);
      output.forEach((out, unit) => hidden[i * UNITS + unit] = allowed(hidden[i * UNITS + unit], out));
    });
}

/**
 * Half of the units add to the output and half subtract, so that the sign of each weight can be constrained. A group's
 * intercept takes up how easy its topic is, so that the weights learn what tells its rows apart.
 */
function fitNetwork(rows: TrainingRow[], names: string[], dropout: number, random: () => number): Network {
  const network = {
    linear: names.map((_, i) => i ? 0 : -2),
    hidden: Array.from({ length: names.length * UNITS }, () => 0.3 * (random() - 0.5)),
    output: Array.from({ length: UNITS }, (_, unit) => unit % 2 ? -1 : 1),
  };
  const linear = new Adam(network.linear);
  const hidden = new Adam(network.hidden);
  const constrain = constraintsOn(network, names);
  const features = new Float32Array(names.length);
  const intercepts = new Map<number, number>();
  const meanWeight = mean(rows.map(({ weight }) => weight));
  for (let epoch = 0, step = 0; epoch < EPOCHS; epoch++) {
    for (const { features: all, target, weight, group } of shuffled(rows, random)) {
      for (let i = 0; i < all.length; i++) features[i] = i && all[i] && random() < dropout ? 0 : all[i];
      const intercept = group === undefined ? 0 : intercepts.get(group) ?? 0;
      const miss = sigmoid(intercept + logitOf(network, features)) - target;
      if (group !== undefined) intercepts.set(group, intercept - INTERCEPT_RATE * (miss + INTERCEPT_DECAY * intercept));
      const error = miss * weight / meanWeight;
      const errors = activationsOf(network, features);
      for (let unit = 0; unit < UNITS; unit++) errors[unit] = errors[unit] > 0 ? error * network.output[unit] : 0;
      for (let i = 0; i < features.length; i++) {
        if (!features[i]) continue;
        linear.gradient[i] += error * features[i];
        for (let unit = 0; unit < UNITS; unit++) hidden.gradient[i * UNITS + unit] += errors[unit] * features[i];
      }
      if (++step % BATCH) continue;
      const rate = LEARNING_RATE * Math.min(step / BATCH / 200, 1 - step / EPOCHS / rows.length);
      linear.step(BATCH, rate, DECAY / 10);
      hidden.step(BATCH, rate, DECAY);
      constrain(rate);
    }
  }
  return network;
}

/** One network whose output is the mean of theirs. Units that the penalty has worn away are left out. */
function meanNetwork(networks: Network[]): Network {
  const [{ linear }] = networks;
  const units = networks.flatMap(({ hidden, output }) =>
    output.map((out, unit) => ({ out, weights: linear.map((_, i) => hidden[i * UNITS + unit]) }))
  ).filter(({ weights }) => Math.hypot(...weights) > MIN_UNIT_NORM);
  return {
    linear: linear.map((_, i) => mean(networks.map(({ linear }) => linear[i]))),
    hidden: linear.flatMap((_, i) => units.map(({ weights }) => weights[i])),
    output: units.map(({ out }) => out / networks.length),
  };
}

/** Fits both networks. */
export function fitNetworks({ pages, links }: Rows): Pick<Weights, "page" | "link"> {
  const random = seededRandom(1);
  const fit = (rows: TrainingRow[], names: string[], dropout: number): Network =>
    meanNetwork(Array.from({ length: NETWORKS }, () => fitNetwork(rows, names, dropout, random)));
  return { page: fit(pages, RELEVANCE_FEATURES, PAGE_DROPOUT), link: fit(links, LINK_FEATURES, 0) };
}
