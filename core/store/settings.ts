import { decode, encode } from "@msgpack/msgpack";
import type { Plan } from "../config/plan.ts";
import type { TopicAccount } from "../frontier/topic_shares.ts";
import type { Database } from "./database.ts";
import type { Ending, Progress } from "./status.ts";

/** The newest round of a recrawl. */
export interface RoundState {
  startedAt: number;
  all: boolean;
  /** How many more pages it may queue. Under `all`, only new ones count. */
  left: number;
  finished: boolean;
}

interface Values {
  /** Without its secrets. */
  plan: Plan;
  /** The newest model: `judge` is the relevance model, and `through` the serial of the last page it was trained on. */
  model: { judge: Uint8Array; ranker: Uint8Array; through: number };
  /** The learner's last snapshot, packed, and the serial of the last page in it. */
  learner: { saved: Uint8Array; through: number };
  round: RoundState;
  topicShares: TopicAccount[];
  progress: Progress;
  /** Why the last run ended; null if it still runs or was killed. */
  ending: Ending | null;
}

/** A crawl's single values, such as its options and its model, stored by name as MessagePack. */
export class Settings {
  constructor(private readonly db: Database) {}

  get<Name extends keyof Values>(name: Name): Values[Name] | undefined {
    const bytes = this.db.value<Uint8Array>("SELECT value FROM settings WHERE name = ?", name);
    return bytes && decode(bytes) as Values[Name];
  }

  set<Name extends keyof Values>(name: Name, value: Values[Name]): void {
    this.db.run("REPLACE INTO settings VALUES (?, ?)", name, encode(value, { ignoreUndefined: true }));
  }
}
