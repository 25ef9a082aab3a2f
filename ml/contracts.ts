// Judging a page, learning from it and ranking a link are three jobs, done by three actors.
import type { FoundForm } from "../core/forms/found_form.ts";
import type { Link } from "../core/html/page.ts";

/** What a judge reads of a page. */
export interface PageText {
  url: string;
  title: string;
  description: string;
  text: string;
}

export interface Verdict {
  /** From 0 to 1, one for each topic of the crawl. */
  scores: number[];
  /** The indexes of the topics that the page belongs to. */
  topics: number[];
}

export interface Classification extends Verdict {
  /** Whether a later model may well promote the page, so that its body is worth holding. */
  borderline: boolean;
  /** What the learner needs of the page. Every fetched page ships one, so it is small. */
  digest: Uint8Array;
}

/** Runs in agents. */
export interface RelevanceModel {
  classify(page: PageText): Classification;
}

/** A URL that waits in the frontier. */
export interface Candidate {
  url: string;
  depth: number;
  /** The strategy's own notes on the links to this URL: bounded in size, and outdated by no model. */
  evidence: Uint8Array | null;
}

/** A fetched page, with the evidence that stood for it when it was fetched. */
export interface Visit extends Candidate, Verdict {
  title: string;
  /** The links that the crawl may follow. */
  links: Link[];
  /** Its searchable forms. */
  forms?: FoundForm[];
}

export interface TrainingPage extends Visit {
  /** Names the page. A second lesson with the same id replaces the first. */
  id: number;
  digest: Uint8Array;
  /** The topics that the user gave the page; empty for an off-topic example. */
  label?: number[];
}

export interface Model {
  /** For agents: about 128 KB at most. */
  relevanceModel: Uint8Array;
  /** For the coordinator's strategy. */
  ranker: Uint8Array;
  /** Earlier pages that this model judges differently. */
  revised: (Verdict & { id: number })[];
}

/** Runs in the classifier. */
export interface Learner {
  learn(lessons: TrainingPage[]): void;
  publish(): Promise<Model>;
  /** Loads the tagger and WordNet. The first model does without them, and the next would wait for them. */
  prepare(): Promise<void>;
  /** All that `createLearner` needs to go on from here, in this crawl or another. */
  save(): Uint8Array;
}

export interface Rank {
  /** Higher goes first; among equals, the URL that was found first. -Infinity gives the URL up for now. */
  priority: number;
  /** The index of the topic whose share of the budget pays for the fetch. */
  queue: number;
}

/** Runs in the coordinator. */
export interface Strategy {
  /** After a restart, this many of the newest visits pass through `observe` again. */
  readonly historySize?: number;
  /** Takes in a fetched page before its links are noted. Returns true if queued URLs should be ranked again. */
  observe(visit: Visit): boolean;
  /** The target's evidence, once `parent.links[index]` is added to it. */
  addLink(target: Candidate, parent: Visit, index: number): Uint8Array | null;
  rank(candidate: Candidate): Rank;
  /** Switches to a newer `Model.ranker`. */
  setModel(ranker: Uint8Array): void;
}
