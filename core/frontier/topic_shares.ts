import { fairShare } from "./fair_share.ts";

/** What the sharing of the budget remembers of each topic, by the number of its queue. */
export interface TopicAccount {
  /** A moving average of how many of the queue's fetches brought a relevant page, from 0 to 1. */
  harvestRate: number;
  /** The queue's fetches, each counted as the inverse of the topic's weight at that time. */
  cost: number;
}

/** The weight of the newest fetch in a harvest rate. */
const SMOOTHING = 0.15;
/** The least weight, so that a topic can show that it yields again. */
const MIN_WEIGHT = 0.1;
/** Harvest rates far below this are all as bad as each other. */
const POOR_RATE = 0.1;

/** Each topic's weight in the sharing of the budget: the square of its harvest rate, relative to the best one. */
export function topicWeights(harvestRates: number[]): number[] {
  const best = Math.max(...harvestRates, POOR_RATE);
  return harvestRates.map((rate) => Math.max((rate / best) ** 2, MIN_WEIGHT));
}

/** Shares the budget among the topics by what their recent fetches brought, for a crawl and for a replay alike. */
export class TopicShares {
  /** `accounts` is plain data. A crawl stores it, and passes it in again when it resumes. */
  constructor(readonly accounts: TopicAccount[] = []) {}

  /** Notes whether a fetch from a topic's queue brought a page that is relevant to any topic. */
  record(queue: number, isRelevant: boolean): void {
    const account = this.#accountOf(queue);
    account.harvestRate += SMOOTHING * (Number(isRelevant) - account.harvestRate);
  }

  /**
   * Merges the topics' queues in proportion to their weights. The caller must fetch every item that it takes. A queue
   * that gives nothing more leaves its turns to the others, but if it `isBusy`, not to those of half its weight or less.
   */
  *merge<Item extends { queue: number }>(
    queues: ReadonlyMap<number, Iterator<Item>>,
    isBusy: (queue: number) => boolean = () => false,
  ): Generator<Item> {
    const numbers = [...queues.keys()];
    const weights = topicWeights(numbers.map((queue) => this.#accountOf(queue).harvestRate));
    const weightOf = (queue: number): number => weights[numbers.indexOf(queue)];
    let busyWeight = 0;

    function* itemsOf(queue: number): Generator<Item> {
      while (2 * weightOf(queue) > busyWeight) {
        const next = queues.get(queue)!.next();
        if (next.done) break;
        yield next.value;
      }
      if (weightOf(queue) > busyWeight && isBusy(queue)) busyWeight = weightOf(queue);
    }

    const open = new Map(numbers.map((queue) => [queue, itemsOf(queue)]));
    for (const item of fairShare(open, (queue) => this.accounts[queue].cost)) {
      const account = this.accounts[item.queue];
      // A topic that had no links for a while saves up only a few turns.
      for (const other of this.accounts) other.cost = Math.max(other.cost, account.cost - 1 / MIN_WEIGHT);
      account.cost += 1 / weightOf(item.queue);
      yield item;
    }
  }

  #accountOf(queue: number): TopicAccount {
    while (this.accounts.length <= queue) this.accounts.push({ harvestRate: 0.5, cost: 0 });
    return this.accounts[queue];
  }
}
