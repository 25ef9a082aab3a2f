// Why a page has its score for a topic.
import { type Contribution, contributionsOf } from "../math/logistic.ts";
import { localWeights } from "../math/network.ts";
import { RELEVANCE_FEATURES } from "../relevance/page_context.ts";
import type { TopicModel } from "../relevance/topic_model.ts";
import { type Reason, reasonsFor, typicalOf, type Wording } from "./reasons.ts";

/** What to say of the relevance model's features. */
export const PAGE_WORDING: Wording = {
  features: RELEVANCE_FEATURES,
  general:
    /^(bias|examples|maturity|prevalence|encoded|has neighbours|pages seen|mean first score|average of scores)$|^best |'s fit|looked up/,
  groups: [
    {
      pattern: /^definition/,
      raises: "WordNet relates its title to the topic",
      lowers: "WordNet does not relate its title to the topic",
    },
    {
      pattern: /^meaning/,
      raises: "Its meaning is close to the topic's",
      lowers: "Its meaning is far from the topic's",
    },
    {
      pattern: /kind of page/,
      raises: "It is built like the pages on the topic",
      lowers: "It is not built like the pages on the topic",
    },
    {
      pattern: /^labels?\b/,
      raises: "It is listed under a heading that matches",
      lowers: "It is under no heading that matches well",
    },
    {
      pattern: /^list (name|length)/,
      raises: "The page that lists it matches the topic",
      lowers: "No page that lists it matches the topic well",
    },
    {
      pattern: /^anchor|^URL|links to it/,
      raises: "The links to it, or its URL, match the topic",
      lowers: "The links to it, and its URL, say little of the topic",
    },
    {
      pattern: /typed in title|title is typed/,
      raises: "Its title holds your words",
      lowers: "Its title has few or none of your words",
    },
    {
      pattern: /^typed|^first score/,
      raises: "Its text holds your words",
      lowers: "Its text has few or none of your words",
    },
    {
      pattern: /^(related|embedding)/,
      raises: "It uses words that are related to yours",
      lowers: "It uses few words that are related to yours",
    },
    {
      pattern: /^(profile|contrast)/,
      raises: "It uses the words of other pages on the topic",
      lowers: "It shares few words with the pages on the topic",
    },
    {
      pattern: /like text|likeness of those/,
      raises: "Pages of like text are on the topic",
      lowers: "Few pages of like text are on the topic",
    },
    {
      pattern: /(its|their) links/,
      raises: "Pages with the same links are on the topic",
      lowers: "Few pages with the same links are on the topic",
    },
    {
      pattern: /its list/,
      raises: "Other pages in its list are on the topic",
      lowers: "Few other pages in its list are on the topic",
    },
    {
      pattern: /folder|prefix/,
      raises: "Pages with similar URLs are on the topic",
      lowers: "Few pages with similar URLs are on the topic",
    },
    {
      pattern: /^spread score/,
      raises: "It lies among pages that match your words",
      lowers: "It lies far from the pages that match your words",
    },
    {
      pattern: /^length|^listed links/,
      raises: "Its length and its number of listed links speak for it",
      lowers: "Its length and its number of listed links speak against it",
    },
  ],
};

/** These compare a page with the others, so they say nothing of one that is alone. */
const RELATIVE = /^spread score|, (relative|from the top)$/;

/** Two accounts of a page's log-odds. Each adds up to them. */
export interface PageReasons {
  features: Contribution[];
  reasons: Reason[];
}

/** Explains the score of a page of the model's corpus, against one halfway between the others on and off the topic. */
export function pageReasons({ network, scores, featuresOf }: TopicModel, page: number): PageReasons {
  const rows = scores.map((_, other) => featuresOf(other));
  const [on, off] = [true, false].map((isOn) =>
    typicalOf(rows, RELEVANCE_FEATURES.length, (other) => other === page ? 0 : isOn ? scores[other] : 1 - scores[other])
  );
  const typical = RELEVANCE_FEATURES.map((name, i) =>
    rows.length === 1 && RELATIVE.test(name) ? rows[page][i] : (on[i] + off[i]) / 2
  );
  return {
    features: contributionsOf(RELEVANCE_FEATURES, localWeights(network, rows[page]), rows[page]),
    reasons: reasonsFor(network, rows[page], typical, PAGE_WORDING),
  };
}
