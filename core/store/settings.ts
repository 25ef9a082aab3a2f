import { decode, encode } from "@msgpack/msgpack";
import type { Plan } from "../config/plan.ts";
import type { TopicAccount } from "../frontier/topic_shares.ts";
import type { Database } from "./database.ts";
import type { DirectorySize } from "./forms.ts";
import type { ClusterReport } from "./shard_status.ts";
import type { ShardRecord } from "./shard_tables.ts";
import type { Ending, Progress, RoundReport } from "./status.ts";

/** The newest round of a recrawl. */
export interface RoundState {
  startedAt: number;
  all: boolean;
  /** The most page requests, if the user set that. */
  budget?: number;
  /** How many more pages it may queue. Under `all` without a budget, only new ones count. */
  left: number;
  finished: boolean;
  /** The crawl's counts at its start. */
  before?: Pick<RoundReport, "revisited" | "significant" | "minor">;
  /** Is set whenever a run of it ends. */
  report?: RoundReport;
}

/** The newest model: `judge` is the relevance model, and `through` the serial of the last page it was trained on. */
export interface StoredModel {
  judge: Uint8Array;
  ranker: Uint8Array;
  through: number;
}

/** Raise it when a model's layout or features change. The models of release 0.1 have no format. */
const MODEL_FORMAT = 2;

interface Values {
  /** Without its secrets. */
  plan: Plan;
  /** Use `Settings.model`, which checks the format. */
  model: StoredModel & { format?: number };
  /** The learner's last snapshot, packed, and the serial of the last page in it. */
  learner: { saved: Uint8Array; through: number };
  round: RoundState;
  topicShares: TopicAccount[];
  progress: Progress;
  directorySize: DirectorySize;
  /** Since when the webhook has answered 410, and until when its rate limit holds. */
  webhook: { goneSince?: number; limitedUntil?: number };
  /** Only a shard has these two. */
  shard: ShardRecord;
  cluster: ClusterReport;
  /** Why the last run ended; null if it still runs or was killed. */
  ending: Ending | null;
}

/** A crawl's single values, such as its options and its model, stored by name as MessagePack. */
export class Settings {
  constructor(private readonly db: Database) {}

  /** A model of another format counts as missing, so that the saved learner publishes a new one. */
  get model(): StoredModel | undefined {
    const model = this.get("model");
    return model?.format === MODEL_FORMAT ? model : undefined;
  }

  setModel(model: StoredModel): void {
    this.set("model", { ...model, format: MODEL_FORMAT });
  }

  get<Name extends keyof Values>(name: Name): Values[Name] | undefined {
    const bytes = this.db.value<Uint8Array>("SELECT value FROM settings WHERE name = ?", name);
    try {
      return bytes && decode(bytes) as Values[Name];
    } catch (cause) {
      throw new Error(`The stored ${name} is damaged.`, { cause });
    }
  }

  set<Name extends keyof Values>(name: Name, value: Values[Name]): void {
    this.db.run("REPLACE INTO settings VALUES (?, ?)", name, encode(value, { ignoreUndefined: true }));
  }
}
