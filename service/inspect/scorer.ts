import { makePlan, type Plan } from "../../core/config/plan.ts";
import type { UrlState } from "../../core/frontier/crawl_url.ts";
import type { Form, Link } from "../../core/html/page.ts";
import type { Store } from "../../core/store/store.ts";
import { unpack } from "../../core/util/packing.ts";
import type { Model, TrainingPage } from "../../ml/contracts.ts";
import type { Encoder } from "../../ml/encoder/encoder.ts";
import { classifyForm } from "../../ml/forms/classify.ts";
import { createLearner, type TopicLearner } from "../../ml/learner/learner.ts";
import { learnedEvidence } from "../../ml/links/evidence.ts";
import { loadRelevanceModel } from "../../ml/relevance/model.ts";
import type { OptionsWithModel } from "../model.ts";
import { learnerOf } from "./crawl_learner.ts";
import { type LinkRank, LinkRanks } from "./link_ranks.ts";
import type { LoadedPage } from "./load_page.ts";
import { type TopicScore, topicScoreOf } from "./topic_score.ts";

/** A page's scores, its ranked links and its classified forms. */
export interface Scoring {
  scores: TopicScore[];
  links: (Link & { state?: UrlState; rank?: LinkRank })[];
  forms: (Form & { kind: string })[];
}

/** Without a topic there is no learner and no model. */
interface Source {
  crawl?: Store;
  learner?: TopicLearner;
  model?: Omit<Model, "revised">;
}

const UNCLASSIFIED = { scores: [], topics: [], digest: new Uint8Array() };
/** No stored page has it. */
const NEW_PAGE_ID = -1;

/** Scores a page and its links, by the topics or the model that the user gave, or else as the stored crawl has. */
export class Scorer {
  readonly links: LinkRanks;

  private constructor(private readonly plan: Plan, private readonly source: Source) {
    this.links = new LinkRanks(plan, source.crawl, source.model?.ranker);
  }

  static async of({ given, learner: saved }: OptionsWithModel, store?: Store, encoder?: Encoder): Promise<Scorer> {
    const named = makePlan(given);
    const crawl = named.topics.length ? undefined : store;
    const plan = crawl?.plan ?? named;
    if (!plan.topics.length) return new Scorer(plan, { crawl });
    const learner = crawl ? learnerOf(crawl, encoder) : createLearner(plan.topics, saved, { encoder });
    const stored = crawl?.settings.model;
    const model = stored ? { relevanceModel: unpack(stored.judge), ranker: stored.ranker } : await learner.publish();
    return new Scorer(plan, { crawl, learner, model });
  }

  async score(loaded: LoadedPage): Promise<Scoring> {
    const { url, page } = loaded;
    const { crawl, learner, model } = this.source;
    const { depth = 0, evidence = null } = crawl?.urls.find(url, "page") ?? {};
    const first = model ? loadRelevanceModel(model.relevanceModel).classify({ ...page, url }) : UNCLASSIFIED;
    const visit = { ...first, id: NEW_PAGE_ID, url, depth, evidence, title: page.title, links: page.links };
    const scores = learner ? await this.#scoresOf(loaded, visit, learner) : [];
    // Without a crawl, this page is the first whose anchors the ranker can look up.
    const links = learner && !crawl ? new LinkRanks(this.plan, crawl, (await learner.publish()).ranker) : this.links;
    const topics = scores.flatMap(({ belongs }, topic) => belongs ? [topic] : []);
    const ranks = links.ofLinks({ ...visit, topics, scores: scores.map(({ score }) => score) });
    return {
      scores,
      links: page.links.map((link, i) => ({
        ...link,
        state: crawl?.urls.find(link.url, "page")?.state,
        rank: ranks[i],
      })),
      forms: page.forms.map((form) => ({ kind: classifyForm(form).kind, ...form })),
    };
  }

  /** Fits the topics to the training set with this page in it. A file is scored afresh, whatever URL it is given. */
  async #scoresOf(
    { url, page, source }: LoadedPage,
    visit: TrainingPage,
    learner: TopicLearner,
  ): Promise<TopicScore[]> {
    const { crawl } = this.source;
    const entry = source === "file" ? undefined : crawl?.urls.find(url, "page");
    const summary = entry && crawl!.summaries.of(entry);
    if (!summary || !learner.has(url)) {
      learner.learn([{ ...visit, scores: (summary ?? visit).scores, evidence: learnedEvidence(visit.evidence) }]);
    }
    const { corpus: { pages }, topicModels } = await learner.fitTopics();
    const index = pages.findIndex((other) => other.url === url);
    const label = crawl?.starts.labelOf(url);
    const isFirst = (summary?.serial ?? 0) > (crawl?.settings.model?.through ?? Infinity);
    return this.plan.topics.map((topic, t) =>
      topicScoreOf(topic, { ...page, url }, {
        model: topicModels[t],
        index,
        firstScore: visit.scores[t],
        label: label?.includes(t) ?? pages[index].byTopic[t].label,
        stored: summary && { score: summary.scores[t], belongs: summary.topics.includes(t), isFirst },
      })
    );
  }
}
