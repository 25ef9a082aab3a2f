// A synthetic web of a few subjects, and short ways to train a learner on it.
import { topicFromText } from "../../core/config/topic.ts";
import type { Learner, PageText, TrainingPage } from "../../ml/contracts.ts";
import { loadRelevanceModel } from "../../ml/relevance/model.ts";
import { seededRandom } from "../../ml/math/random.ts";
import type { ReplayPage } from "../../ml/replay/replay.ts";

export const SUBJECTS = {
  birds: {
    names: "puffin heron sparrow falcon wren pelican robin swan owl thrush finch gull".split(" "),
    words: "bird nest plumage wing beak feather migrate egg flock perch chick".split(" "),
  },
  music: {
    names: "violin oboe trumpet cello flute piano banjo harp tuba guitar clarinet sitar".split(" "),
    words: "music melody orchestra tune chord concert rhythm octave play solo tempo".split(" "),
  },
  money: {
    names: "mortgage dividend pension invoice tariff loan auction payroll lease annuity audit budget".split(" "),
    words: "bank interest payment tax debt price account credit market income fee".split(" "),
  },
};
const FILLER = "year people often large found known several early part world".split(" ");

export const topicsOf = (...texts: string[]) => texts.map(topicFromText);

export function link(url: string, anchor = "", context = "") {
  return { url, anchor, context, inContent: true, nofollow: false };
}

export function page(title: string, text: string): PageText {
  return { url: `http://a.test/${encodeURIComponent(title)}`, title, description: "", text };
}

/** Eighty words, of which half come from `words`. */
export function prose(words: string[], seed: number): string {
  const random = seededRandom(seed);
  const pick = (from: string[]) => from[Math.floor(random() * from.length)];
  return Array.from({ length: 80 }, (_, i) => pick(i % 2 ? words : FILLER)).join(" ");
}

export function pagesOn(subject: keyof typeof SUBJECTS): PageText[] {
  const { names, words } = SUBJECTS[subject];
  return names.map((name, i) => page(name, prose(words, i)));
}

/** Every page links to every other, money first, under a URL that says nothing. */
export function smallWeb(): Map<string, ReplayPage> {
  const pages = (["money", "music", "birds"] as const).flatMap(pagesOn);
  const links = pages.map(({ title }, i) => link(`http://a.test/${i}`, title));
  return new Map(pages.map((page, i) => [links[i].url, { ...page, links }]));
}

/** Classifies the pages with the current model, trains on them, and returns the next model. */
export async function train(learner: Learner, pages: (PageText & Partial<TrainingPage>)[], firstId = 0) {
  const relevanceModel = loadRelevanceModel((await learner.publish()).relevanceModel);
  learner.learn(
    pages.map((page, i) => ({
      id: firstId + i,
      depth: 1,
      evidence: null,
      links: [],
      ...relevanceModel.classify(page),
      ...page,
    })),
  );
  const model = await learner.publish();
  return {
    ...model,
    relevanceModel: loadRelevanceModel(model.relevanceModel),
    modelBytes: model.relevanceModel.length,
  };
}
