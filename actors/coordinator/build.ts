import { huntsForms, keepsAllPages } from "../../core/config/plan.ts";
import { Budget } from "../../core/frontier/budget.ts";
import { Frontier, type ReadonlyFrontier } from "../../core/frontier/frontier.ts";
import { TopicShares } from "../../core/frontier/topic_shares.ts";
import { UrlFilter } from "../../core/frontier/url_filter.ts";
import { UrlStates } from "../../core/frontier/url_states.ts";
import { HostAccess } from "../../core/politeness/host_access.ts";
import { formHunt } from "../../ml/forms/hunt.ts";
import { STRATEGIES } from "../../ml/strategies/index.ts";
import type { Channel } from "../cluster/cluster.ts";
import type { HostRegistry } from "../cluster/host_registry.ts";
import { Discovery } from "./discovery/links.ts";
import { LinkRanking } from "./discovery/ranking.ts";
import { Redirects } from "./discovery/redirects.ts";
import { Seeds } from "./discovery/seeds.ts";
import { Sitemaps } from "./discovery/sitemaps.ts";
import { FormJob } from "./forms/form_job.ts";
import { FormShare } from "./forms/form_share.ts";
import { QueryPages } from "./forms/query_pages.ts";
import { ChangeDetectionJob } from "./jobs/change_detection.ts";
import { FormCountJob } from "./jobs/form_count.ts";
import { DeadSeedsJob } from "./jobs/dead_seeds.ts";
import type { Job } from "./jobs/job.ts";
import { RefetchJob } from "./jobs/refetch.ts";
import { SeedSearchJob } from "./jobs/seed_search.ts";
import { SiteFilesJob } from "./jobs/site_files.ts";
import { TrainingJob } from "./jobs/training.ts";
import { WebhookJob } from "./jobs/webhooks.ts";
import { Notices } from "./notices.ts";
import type { Outbox } from "./outbox.ts";
import { DownSites } from "./recrawl/down_sites.ts";
import { LossGuard } from "./recrawl/guard.ts";
import { PageHistory } from "./recrawl/history.ts";
import { NoiseMemory } from "./recrawl/noise.ts";
import { RecrawlRound } from "./recrawl/round.ts";
import { SiteHealth } from "./recrawl/site_health.ts";
import { ProgressMeter } from "./results/progress.ts";
import { ResultReceiver } from "./results/receiver.ts";
import { ResultRecorder } from "./results/recorder.ts";
import { RetryPolicy } from "./results/retries.ts";
import { SessionWatch } from "./results/sessions.ts";
import { SubstituteFilter } from "./results/substitutes.ts";
import { UserVerdicts } from "./results/user_verdicts.ts";
import { resume } from "./resume.ts";
import { modeOf, type RunConfig } from "./run_config.ts";
import { LeaseBatch } from "./scheduling/batch.ts";
import { LeaseSender } from "./scheduling/lease_sender.ts";
import { LeaseTable } from "./scheduling/leases.ts";
import { BlockedHosts, Outages } from "./scheduling/outages.ts";
import { Placement } from "./scheduling/placement.ts";
import { RegionQuotas } from "./scheduling/region_quotas.ts";
import { Scheduler } from "./scheduling/scheduler.ts";
import { Slots } from "./scheduling/slots.ts";
import { StopCondition } from "./scheduling/stop_condition.ts";
import { Waits } from "./scheduling/waits.ts";

/** The parts that the coordinator calls itself. */
export interface CoordinatorParts {
  frontier: ReadonlyFrontier;
  notices: Notices;
  seeds: Seeds;
  ranking: LinkRanking;
  leases: LeaseTable;
  slots: Slots;
  placement: Placement;
  outages: Outages;
  scheduler: Scheduler;
  sender: LeaseSender;
  receiver: ResultReceiver;
  retryPolicy: RetryPolicy;
  meter: ProgressMeter;
  /** In the order in which they finish. */
  jobs: Job[];
  stopCondition: StopCondition;
  waits: Waits;
  newBatch(): LeaseBatch;
  resume(): void;
}

/** Makes the parts of one coordinator, and hands each what it uses. */
export function build(config: RunConfig, outbox: Outbox, hosts: HostRegistry, channels: Channel[]): CoordinatorParts {
  const { store, plan, secrets, scorer, recrawl, trustsSeeds, browser, shard } = config;
  const router = shard?.router;
  const { counters } = store;
  const { crawl } = outbox;
  const mode = modeOf(config);
  const isFocused = plan.strategy !== "breadth-first" || config.strategy !== undefined;
  const keepsAll = keepsAllPages(plan);
  const hasScorer = Boolean(scorer);
  const notices = new Notices(config.notify);
  const hostAccess = new HostAccess(secrets, trustsSeeds);
  const mayBePrivate = (host: string): boolean => plan.allowPrivate || hostAccess.isTrusted(host);

  const frontier = new Frontier(store.urls, counters);
  const budget = new Budget(plan.maxPages, counters);
  const urls = new UrlStates(frontier, budget);
  const urlFilter = new UrlFilter(plan, (host) => hostAccess.hasCredentials(host));
  const hunt = huntsForms(plan) ? formHunt(plan.topics, plan) : undefined;
  const strategy = config.strategy ?? hunt ?? STRATEGIES[plan.strategy](plan.topics);
  const isHunt = hunt !== undefined;
  const readsGraph = plan.strategy === "pagerank" || plan.strategy === "hits";
  const topicCount = plan.topics.length;
  const ranking = new LinkRanking({
    store,
    frontier,
    urls,
    budget,
    strategy,
    mode,
    topicCount,
    isFocused,
    isHunt,
    readsGraph,
  });
  const discovery = new Discovery({ store, plan, frontier, urls, urlFilter, ranking, router, mode });
  const sitemaps = new Sitemaps({ store, plan, frontier, urls, urlFilter, budget, discovery, router, mode, isHunt });
  const verdicts = new UserVerdicts({ store, plan, frontier, scorer, keepsAll });
  const seeds = new Seeds({
    store,
    plan,
    frontier,
    urls,
    urlFilter,
    hostAccess,
    discovery,
    sitemaps,
    verdicts,
    notices,
    router,
  });

  const meter = new ProgressMeter(store);
  const placement = new Placement(
    { ...plan, browser },
    hosts,
    channels,
    (migration) => meter.recordMigration(migration),
  );
  const noise = new NoiseMemory(store.noise);
  const history = new PageHistory({ store, plan, noise, mode, keepsAll, hasScorer });
  for (const urlId of config.rewritten ?? []) history.rewritten.add(urlId);
  const training = new TrainingJob({
    store,
    plan,
    budget,
    ranking,
    history,
    outbox,
    hasScorer,
    sharing: shard?.sharing,
  });
  const refetch = new RefetchJob({ store, plan, frontier, urls, budget, placement, keepsAll, hasScorer });

  const forms = plan.submitForms && (mode === "crawl" || recrawl)
    ? new FormJob({
      ...{ store, plan, budget, outbox, recrawl },
      share: new FormShare({ store, plan, budget }),
      pages: new QueryPages({ plan, frontier, urls, urlFilter, discovery, router, mode }),
    })
    : undefined;

  const leases = new LeaseTable(hosts, urls);
  const slots = new Slots(plan.concurrency);
  const outages = new Outages();
  const blockedHosts = new BlockedHosts({ outages, hosts, placement });
  const topicShares = new TopicShares(store.settings.get("topicShares"));
  const regionQuotas = new RegionQuotas({ counters, plan, frontier, budget, leases, blockedHosts });
  const scheduler = new Scheduler({
    ...{ counters, plan, frontier, budget, leases, sitemaps, training, refetch, forms },
    ...{ topicShares, regionQuotas, blockedHosts, mode, isFocused },
  });
  const renewsRobots = recrawl?.all ?? false;
  const sender = new LeaseSender(
    {
      store,
      plan,
      hostAccess,
      hosts,
      training,
      refetch,
      forms,
      outbox,
      isFocused,
      keepsAll,
      hasScorer,
      browser,
      renewsRobots,
    },
  );

  const retryPolicy = new RetryPolicy({ store, plan, urls, outages, seeds, history, notices });
  const redirects = new Redirects({ store, urls, urlFilter, discovery, seeds, history, retryPolicy, router });
  const siteFiles = new SiteFilesJob({ store, frontier, urls, budget, sitemaps, recrawl });
  const recorder = new ResultRecorder({
    ...{ store, plan, urls, outages, discovery, seeds, sitemaps, redirects },
    ...{ verdicts, history, retryPolicy, topicShares, siteFiles, forms, keepsAll },
  });
  const isRecrawl = mode === "recrawl";
  const keepFailingSeconds = recrawl?.keepFailing;
  const health = new SiteHealth({ store, plan, frontier, history, notices, isRecrawl, keepFailingSeconds });
  const downSites = new DownSites({ store, frontier, urls, leases, outages, blockedHosts, history, health });
  const guard = new LossGuard({ store, plan, recorder, retryPolicy, outages, health, downSites, isRecrawl });
  const jobs = [
    guard,
    forms,
    recrawl && new RecrawlRound(recrawl, { store, plan, frontier, urls, urlFilter, notices }),
    mode === "crawl" && plan.searxng &&
    new SeedSearchJob(plan.searxng, { counters, plan, budget, hunt, seeds, discovery, outbox, notices }),
    new ChangeDetectionJob({ store, plan, history, noise, outbox }),
    plan.webhook && new WebhookJob(plan.webhook, { store, plan, secrets, trustsSeeds, outbox, notices }),
    shard,
    topicCount > 0 && training,
    mode === "crawl" && refetch,
    mode === "crawl" && new DeadSeedsJob({ store, frontier, urls, outages }),
    siteFiles,
    new FormCountJob(store),
  ].filter((job) => typeof job === "object");
  const receiver = new ResultReceiver({
    store,
    plan,
    leases,
    hosts,
    placement,
    substitutes: new SubstituteFilter({ store, frontier, urls, hostAccess, history }),
    sessions: new SessionWatch({ hostAccess, notices }),
    guard,
    meter,
    notices,
    mayBePrivate,
  });
  const stopCondition = new StopCondition(
    { counters, plan, frontier, leases, scheduler, retryPolicy, outages, blockedHosts, placement, channels },
  );
  shard?.attach({
    ...{ frontier, urls, budget, discovery, seeds, sitemaps, redirects },
    ...{ scheduler, blockedHosts, training, refetch },
  });

  return {
    ...{ frontier, notices, seeds, ranking, leases, slots, placement, outages, scheduler, sender },
    ...{ receiver, retryPolicy, meter, jobs, stopCondition },
    waits: new Waits({ crawl, plan, frontier, leases, hosts, scheduler, retryPolicy, outages, placement }),
    newBatch: () => new LeaseBatch({ crawl, plan, leases, hosts, placement, slots, outages }),
    resume: () => resume(config, { crawl, frontier, urls, urlFilter, hosts, seeds, discovery, ranking, mayBePrivate }),
  };
}
