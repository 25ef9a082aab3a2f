// The interfaces of the three learning jobs: agents classify pages (`RelevanceModel`), the classifier trains on them
// (`Learner`), and the coordinator ranks links (`Strategy`).
import type { FoundForm } from "../core/forms/found_form.ts";
import type { Link } from "../core/html/page.ts";

/** The parts of a page that the relevance model reads. */
export interface PageText {
  url: string;
  title: string;
  description: string;
  text: string;
}

/** A page as an agent classifies it. */
export interface PageInput extends PageText {
  /** The language that the page declares. */
  lang?: string;
  links?: Link[];
}

/** How relevant a page is to the crawl's topics. */
export interface Verdict {
  /** From 0 to 1, one for each topic of the crawl. */
  scores: number[];
  /** The indexes of the topics that the page belongs to. */
  topics: number[];
}

/** A page's verdict, and what the coordinator needs to keep with it. */
export interface Classification extends Verdict {
  /** Whether a later model may well find the page relevant, so that its body is worth shipping. */
  borderline: boolean;
  /** The page's language, as an ISO 639-1 code. */
  language?: string;
  /** The page's encoded `PageFeatures`, under 1 KB. The learner trains on these, not on the text. */
  digest: Uint8Array;
}

/** Scores a page for each topic. Runs in agents. */
export interface RelevanceModel {
  classify(page: PageInput): Classification;
}

/** A URL that is queued in the frontier. */
export interface Candidate {
  url: string;
  depth: number;
  /** What the strategy has recorded of the links to this URL: small, and valid under any later model. */
  evidence: Uint8Array | null;
}

/** A fetched page, with the evidence that it had when it was fetched. */
export interface Visit extends Candidate, Verdict {
  title: string;
  language?: string;
  /** The links that the crawl may follow. */
  links: Link[];
  /** Its searchable forms. */
  forms?: FoundForm[];
}

/** A fetched page as the learner gets it. */
export interface TrainingPage extends Visit {
  /** A later page with the same id replaces this one. */
  id: number;
  /** As in `Classification`. */
  digest: Uint8Array;
  /** The topics that the user gave the page; empty for an off-topic example. */
  label?: number[];
}

/** What the learner publishes. */
export interface Model {
  /** For `loadRelevanceModel`, in agents: about 128 KB at most. */
  relevanceModel: Uint8Array;
  /** For `Strategy.setModel`, in the coordinator. */
  ranker: Uint8Array;
  /** Earlier pages whose scores this model changes. */
  revised: (Verdict & { id: number })[];
}

/** Trains the relevance model and the link ranker on fetched pages. Runs in the classifier. */
export interface Learner {
  /** Adds pages to the training set. */
  learn(pages: TrainingPage[]): void;
  /** Takes pages out of the training set, with their labels. */
  forget(urls: string[]): void;
  /** Fits a model to the training set. */
  publish(): Promise<Model>;
  /** Loads the tagger and WordNet ahead of time. The first model does not need them, and the second does. */
  prepare(): Promise<void>;
  /** The state from which `createLearner` continues, in this crawl or another. */
  save(): Uint8Array;
}

/** A URL's place in the frontier. */
export interface Rank {
  /** Higher goes first; among equals, the URL that was found first. A URL at -Infinity is not fetched. */
  priority: number;
  /** The index of the topic whose share of the budget pays for the fetch. */
  queue: number;
}

/** Gives queued URLs their priority. Runs in the coordinator, inside a transaction, so it is synchronous. */
export interface Strategy {
  /** How many of the newest visits are passed to `observe` again after a restart. None by default. */
  readonly historySize?: number;
  /** Sees a fetched page before its links are added. Returns true if queued URLs should be ranked again. */
  observe(visit: Visit): boolean;
  /** Returns the target's evidence with `parent.links[index]` added to it. */
  addLink(target: Candidate, parent: Visit, index: number): Uint8Array | null;
  /** Ranks a URL by its evidence and the current model. */
  rank(candidate: Candidate): Rank;
  /** Switches to a newer `Model.ranker`. */
  setModel(ranker: Uint8Array): void;
}
