import type { HostRegistry } from "../cluster/host_registry.ts";
import type { Channel } from "../cluster/cluster.ts";
import type { Job } from "./jobs/job.ts";
import { ChangeDetectionJob } from "./jobs/change_detection.ts";
import { WebhookJob } from "./jobs/webhooks.ts";
import { RefetchJob } from "./jobs/refetch.ts";
import { RecrawlRound } from "./recrawl/round.ts";
import { SeedSearchJob } from "./jobs/seed_search.ts";
import { TrainingJob } from "./jobs/training.ts";
import { PageHistory } from "./recrawl/history.ts";
import { Discovery } from "./discovery/links.ts";
import { Scheduler } from "./scheduling/scheduler.ts";
import { StopCondition } from "./scheduling/stop_condition.ts";
import { ResultRecorder } from "./results/recorder.ts";
import { LeaseTable } from "./scheduling/leases.ts";
import { LeaseWriter } from "./scheduling/lease_message.ts";
import type { Ledger } from "./ledger.ts";
import { Sitemaps } from "./discovery/sitemaps.ts";
import { BlockedHosts } from "./scheduling/blocked_hosts.ts";
import { Placement } from "./scheduling/placement.ts";
import { ProgressMeter } from "./results/progress.ts";
import { ResultReceiver } from "./results/receiver.ts";
import { RetryPolicy } from "./results/retries.ts";
import { Slots } from "./scheduling/slots.ts";

/** The parts of a coordinator, each made after those that it uses. */
export class Staff {
  readonly meter: ProgressMeter;
  readonly leases: LeaseTable;
  readonly slots: Slots;
  readonly placement: Placement;
  readonly obstacles: BlockedHosts;
  readonly discovery: Discovery;
  readonly sitemaps: Sitemaps;
  readonly pageHistory: PageHistory;
  readonly retryPolicy: RetryPolicy;
  readonly recorder: ResultRecorder;
  readonly receiver: ResultReceiver;
  readonly training: TrainingJob;
  readonly changeDetection: ChangeDetectionJob;
  readonly scheduler: Scheduler;
  readonly writer: LeaseWriter;
  /** In the order in which they finish. */
  readonly jobs: Job[];
  readonly stopCondition: StopCondition;

  constructor(ledger: Ledger, readonly registry: HostRegistry, readonly channels: Channel[]) {
    const { plan, store, mode, config: { recrawl } } = ledger;
    this.meter = new ProgressMeter(store);
    this.leases = new LeaseTable(registry);
    this.slots = new Slots(plan.concurrency);
    this.placement = new Placement(plan.pin, registry, channels, (...move) => this.meter.moved(...move));
    this.obstacles = new BlockedHosts(ledger.outages, registry, this.placement);
    this.discovery = new Discovery(ledger);
    this.sitemaps = new Sitemaps(ledger, this.discovery);
    this.pageHistory = new PageHistory(ledger);
    this.retryPolicy = new RetryPolicy(ledger, this.pageHistory);
    this.recorder = new ResultRecorder(ledger, this);
    this.receiver = new ResultReceiver(ledger, this);
    this.training = new TrainingJob(ledger, this.discovery);
    this.changeDetection = new ChangeDetectionJob(ledger, this.pageHistory);
    this.scheduler = new Scheduler(ledger, this.leases, this.sitemaps, this.training, this.obstacles);
    this.writer = new LeaseWriter(ledger, registry);
    this.jobs = [
      ...recrawl ? [new RecrawlRound(ledger, recrawl)] : [],
      ...mode === "crawl" && plan.searxng ? [new SeedSearchJob(ledger, this.discovery, plan.searxng)] : [],
      this.changeDetection,
      new WebhookJob(ledger),
      this.training,
      ...mode === "crawl" ? [new RefetchJob(ledger)] : [],
    ];
    this.stopCondition = new StopCondition(ledger, this);
  }
}
