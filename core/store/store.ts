import { JobError } from "../errors.ts";
import type { Plan } from "../config/plan.ts";
import { ChangeTable } from "./changes.ts";
import { Corpus } from "./corpus.ts";
import type { Database } from "./database.ts";
import { DeliveryTable } from "./deliveries.ts";
import { HeldTable } from "./held.ts";
import { ShortPageTable } from "./short_pages.ts";
import { SiteTable } from "./sites.ts";
import { RepeatTable } from "./repeats.ts";
import { FormTable } from "./forms.ts";
import { HostTable } from "./hosts.ts";
import { NoiseTable } from "./noise.ts";
import { PageTable } from "./pages.ts";
import { QueryTable } from "./queries.ts";
import { RightsTable } from "./rights.ts";
import { Settings } from "./settings.ts";
import { StaleTextTable } from "./stale_texts.ts";
import { StartTable } from "./starts.ts";
import { SummaryTable } from "./summaries.ts";
import { Counters } from "./counters.ts";
import { TextLog } from "./text_log.ts";
import { UrlTable } from "./urls.ts";
import { VisitTable } from "./visits.ts";

/** All of one crawl's stored state. Disposing of it closes the database and releases the lock. */
export class Store implements Disposable {
  readonly settings: Settings;
  readonly counters: Counters;
  readonly urls: UrlTable;
  readonly starts: StartTable;
  readonly hosts: HostTable;
  readonly repeats: RepeatTable;
  readonly pages: PageTable;
  readonly staleTexts: StaleTextTable;
  readonly summaries: SummaryTable;
  readonly forms: FormTable;
  readonly queries: QueryTable;
  readonly visits: VisitTable;
  readonly changes: ChangeTable;
  readonly textLog: TextLog;
  readonly noise: NoiseTable;
  readonly deliveries: DeliveryTable;
  readonly shortPages: ShortPageTable;
  readonly sites: SiteTable;
  readonly held: HeldTable;
  readonly rights: RightsTable;

  /** `dir` is the crawl's folder. */
  constructor(readonly db: Database, readonly dir: string, private readonly lock?: Disposable) {
    this.settings = new Settings(db);
    this.counters = new Counters(db);
    this.urls = new UrlTable(db);
    this.starts = new StartTable(db);
    this.hosts = new HostTable(db);
    this.repeats = new RepeatTable(db);
    this.pages = new PageTable(db, this.counters);
    this.staleTexts = new StaleTextTable(db);
    this.summaries = new SummaryTable(db);
    this.forms = new FormTable(db, this.counters);
    this.queries = new QueryTable(db, this.counters);
    this.visits = new VisitTable(db);
    this.changes = new ChangeTable(db, this.counters);
    this.textLog = new TextLog(db);
    this.noise = new NoiseTable(db);
    this.deliveries = new DeliveryTable(db, this.counters);
    this.shortPages = new ShortPageTable(db);
    this.sites = new SiteTable(db);
    this.held = new HeldTable(db);
    this.rights = new RightsTable(db, this.counters);
  }

  get plan(): Plan {
    const plan = this.settings.get("plan");
    if (!plan) throw new JobError("This folder's crawl never began. Start it with: godwit crawl URL");
    return plan;
  }

  get corpus(): Corpus {
    return new Corpus(this.db, this.plan.topics.map((topic) => topic.name));
  }

  /** If `work` throws, the file is as it was, but this object and its counts must not be used again. */
  transaction<Result>(work: () => Result): Result {
    return this.db.transaction(() => {
      const result = work();
      this.counters.flush();
      return result;
    });
  }

  [Symbol.dispose](): void {
    this.db.close();
    this.lock?.[Symbol.dispose]();
  }
}
