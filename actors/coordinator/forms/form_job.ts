import type { Plan } from "../../../core/config/plan.ts";
import type { queryUrlOf } from "../../../core/forms/query_url.ts";
import { sendable } from "../../../core/forms/sendable.ts";
import type { ReadonlyBudget } from "../../../core/frontier/budget.ts";
import { type CrawlUrl, QUEUES } from "../../../core/frontier/crawl_url.ts";
import type { PageSummary } from "../../../core/page_summary.ts";
import type { Question } from "../../../core/results/result_page.ts";
import type { OpenForm, Query } from "../../../core/store/queries.ts";
import type { Store } from "../../../core/store/store.ts";
import type { Job } from "../jobs/job.ts";
import type { Outbox } from "../outbox.ts";
import type { RecrawlOptions } from "../recrawl/round.ts";
import { FormSession } from "./form_session.ts";
import type { FormShare } from "./form_share.ts";
import type { QueryPages } from "./query_pages.ts";

interface Dependencies {
  store: Pick<Store, "queries" | "counters">;
  plan: Pick<Plan, "topics" | "goal" | "formPages">;
  budget: ReadonlyBudget;
  share: FormShare;
  pages: QueryPages;
  outbox: Outbox;
  recrawl: RecrawlOptions | undefined;
}

const FORMS_AT_ONCE = 8;
/** Forms and verdicts are read again when the crawl has grown by this share. */
const GROWTH = 0.02;
/** A record that is at least as likely relevant as not is fetched at once. Others wait while queries may find better. */
const LIKELY = 0.5;
/** A recrawl asks this many queries again, and at most one for so many requests of its budget. */
const AGAIN = { queries: 20, requests: 10 };

/** Sends queries through the crawl's search forms, a few forms at a time. */
export class FormJob implements Job {
  readonly #sessions = new Map<number, FormSession>();
  /** In a recrawl, the queries that are still to be asked again. */
  #again: Query[] = [];
  #urlOf: typeof queryUrlOf | undefined;
  #reviewAt = 0;
  #threshold = 0;
  /** Set in an idle crawl until the next review, since whatever is better cannot be fetched. */
  #holdsNothing = false;
  /** The sessions whose requests are worth more than a record at the threshold. */
  #paying = new Set<FormSession>();

  constructor(private readonly deps: Dependencies) {}

  /** How many more requests links may have now. */
  get linkRoom(): number {
    return this.deps.share.linkRoom;
  }

  /** How many requests a queue of the forms may have now. */
  roomIn(queue: number): number {
    return queue === QUEUES.queries && !this.#paying.size ? 0 : this.deps.share.formRoom;
  }

  /** The least priority of a record that is fetched now. Some always are, since the ranking learns from them. */
  get leastPriority(): number {
    const { counters } = this.deps.store;
    const isLearning = counters.get(`spent:${QUEUES.records}`) < counters.get(`spent:${QUEUES.queries}`);
    return this.#paying.size && !isLearning && !this.#holdsNothing
      ? Math.max(LIKELY, this.#threshold)
      : this.#threshold;
  }

  begin(): void {
    const { store: { queries }, pages, outbox, recrawl } = this.deps;
    outbox.later(() => import("../../../core/forms/query_url.ts"), ({ queryUrlOf }) => void (this.#urlOf = queryUrlOf));
    // What closed a form may have changed: the options, its robots.txt, or its errors.
    if (!recrawl) queries.reopenAll();
    else this.#again = queries.best(Math.min(AGAIN.queries, Math.floor((recrawl.budget ?? Infinity) / AGAIN.requests)));
    for (const { formId, url, awaited } of queries.unfinished()) {
      this.#again = this.#again.filter((query) => query.url !== url);
      const session = this.#open(queries.form(formId));
      if (session) pages.request(session, awaited!);
    }
  }

  run(isIdle: boolean): boolean {
    if (!this.#urlOf) return false;
    const { store: { counters }, budget, recrawl } = this.deps;
    const work = (): string => `${counters.get("queries")} ${counters.sum("query:queued")} ${this.leastPriority}`;
    const before = work();
    for (const session of this.#sessions.values()) if (session.current) this.deps.pages.follow(session);
    if (recrawl) this.#askAgain();
    else if (budget.left) {
      const hasGrown = counters.get("pages") >= this.#reviewAt;
      if (hasGrown) this.#holdsNothing = false;
      if (isIdle || hasGrown) this.#review();
      this.#askAll();
    }
    if (work() !== before) return false;
    return !isIdle || Boolean(recrawl) || !budget.left || !this.#unblock();
  }

  /** What an agent needs to read the page of a query. */
  questionOf(entry: CrawlUrl): Question {
    return this.#awaiting(entry)[0]?.question ?? { fieldNames: [], number: 1 };
  }

  /** Takes in a page of results. Returns whether it belongs in the collection, since its rows are new records. */
  record(entry: CrawlUrl, summary: PageSummary): boolean {
    const holdsRecords = this.#awaiting(entry).map((session) => this.deps.pages.read(session, entry, summary));
    this.#weigh();
    // Jobs run after the scheduler, so a query that waited for `run` would wait for another step too.
    this.#askAll();
    return holdsRecords.includes(true);
  }

  #awaiting({ url }: CrawlUrl): FormSession[] {
    return [...this.#sessions.values()].filter((session) => {
      if (session.current && session.current.awaited !== url) this.deps.pages.follow(session);
      return session.current?.awaited === url;
    });
  }

  /** Opens the forms that have room, and ranks the records by the newest verdicts. */
  #review(): void {
    const { store: { queries, counters }, plan, share, pages } = this.deps;
    this.#reviewAt = Math.floor(counters.get("pages") * (1 + GROWTH)) + 1;
    const open = new Set(queries.openForms(plan));
    // A newer model may have found a site off topic.
    for (const [id, session] of this.#sessions) {
      session.isOnTopic = open.has(id);
      if (!session.isOnTopic && !session.current) this.#sessions.delete(id);
    }
    for (const id of open) if (this.#sessions.size < FORMS_AT_ONCE) this.#open(queries.form(id));
    for (const session of this.#sessions.values()) {
      session.records.refresh();
      pages.rank(session);
    }
    share.update();
    this.#weigh();
  }

  #weigh(): void {
    this.#threshold = this.#holdsNothing ? 0 : this.deps.share.threshold;
    this.#paying = new Set(
      this.#sessions.values().filter((session) => session.isOnTopic && session.beats(this.#threshold)),
    );
  }

  /** Closes a form that must not be sent, and then gives nothing. */
  #open(open: OpenForm): FormSession | undefined {
    const { store: { queries }, plan } = this.deps;
    if (this.#sessions.has(open.id)) return this.#sessions.get(open.id);
    const form = sendable(open.form);
    if (typeof form === "string") return void queries.close(open.id, form);
    const session = new FormSession(queries, open, form, plan);
    this.#sessions.set(open.id, session);
    return session;
  }

  #askAll(): void {
    if (this.deps.recrawl || !this.deps.budget.left || !this.#urlOf) return;
    for (const session of this.#paying) if (!session.current) this.#askNext(session);
  }

  #askNext(session: FormSession): void {
    const { store: { queries }, pages } = this.deps;
    const planned = session.planNext();
    if (typeof planned === "string") {
      queries.close(session.open.id, planned);
      this.#sessions.delete(session.open.id);
      this.#paying.delete(session);
      this.#reviewAt = 0;
      return;
    }
    const url = this.#urlOf!(session.form.fields, session.form.submission, planned.values);
    session.begin(planned, url);
    pages.request(session, url);
  }

  /** New records may come anywhere in a list, so a query is read as far as it was before. */
  #askAgain(): void {
    const { store: { queries }, pages } = this.deps;
    for (const session of this.#sessions.values()) if (!session.current) this.#sessions.delete(session.open.id);
    this.#again = this.#again.filter(({ formId, values, requests }) => {
      if (this.#sessions.has(formId) || this.#sessions.size >= FORMS_AT_ONCE) return true;
      const session = this.#open(queries.form(formId));
      if (!session) return false;
      const url = this.#urlOf!(session.form.fields, session.form.submission, values);
      session.begin({ purpose: "again", values }, url, requests);
      pages.request(session, url);
      return false;
    });
  }

  /** An idle crawl with budget left holds nothing back. Returns whether that may bring more work. */
  #unblock(): boolean {
    const { store: { queries }, share, plan } = this.deps;
    if (share.linkRoom <= 0 || share.formRoom <= 0) return share.widen(), true;
    if (!this.#sessions.size && queries.openForms(plan).length) return true;
    const wasHolding = !this.#holdsNothing && (this.leastPriority > 0 || this.#paying.size < this.#sessions.size);
    this.#holdsNothing = true;
    this.#weigh();
    return wasHolding;
  }
}
