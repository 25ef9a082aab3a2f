// Why the `learned` strategy gives a URL its priority.
import type { Candidate } from "../contracts.ts";
import { LINK_FEATURES } from "../links/features.ts";
import type { Ranker } from "../links/ranker.ts";
import { type Reason, reasonsFor, typicalOf, type Wording } from "./reasons.ts";

/** What to say of the link ranker's features, and of the bonus that is added to its output. */
export const LINK_WORDING: Wording = {
  features: [...LINK_FEATURES, "untried host"],
  general: /^(bias|pages fetched|prevalence|anchor encoded)$|'s fit|looked up/,
  groups: [
    {
      pattern: /host|nothing found/,
      raises: "Its host is worth trying",
      lowers: "Its host promises less than others",
    },
    {
      pattern: /^definition/,
      raises: "WordNet relates its anchor to the topic",
      lowers: "WordNet does not relate its anchor to the topic",
    },
    {
      pattern: /^labels\b/,
      raises: "It is listed under a heading that matches",
      lowers: "It is under no heading that matches well",
    },
    {
      pattern: /^list name/,
      raises: "The page that lists it has a name that matches",
      lowers: "No page that lists it has a name that matches well",
    },
    {
      pattern: /^anchor meaning/,
      raises: "Its anchor's meaning is close to the topic's",
      lowers: "Its anchor's meaning is far from the topic's",
    },
    {
      pattern: /^(anchor|URL|words) .*typed/,
      raises: "Its anchor or URL holds your words",
      lowers: "Its anchor and URL have few or none of your words",
    },
    {
      pattern: /outcomes/,
      raises: "Links with the same words led to the topic",
      lowers: "Links with the same words seldom led to the topic",
    },
    {
      pattern: /^words/,
      raises: "Its anchor or URL has words that go with the topic",
      lowers: "Its anchor and URL have few words that go with the topic",
    },
    {
      pattern: /^context/,
      raises: "The text around it matches the topic",
      lowers: "The text around it says little of the topic",
    },
    {
      pattern: /navigation|^in text|^in a list/,
      raises: "It stands in the content of a page",
      lowers: "It stands in navigation, or in a place that seldom leads to the topic",
    },
    {
      pattern: /^(list|label|siblings|neighbours)'/,
      raises: "The links beside it led to the topic",
      lowers: "The links beside it seldom led to the topic",
    },
    {
      pattern: /^(folder|prefix)'/,
      raises: "Similar URLs were on the topic",
      lowers: "Few similar URLs were on the topic",
    },
    {
      pattern: /^position|^list length|parents' links/,
      raises: "Its position, and the number of links around it, speak for it",
      lowers: "Its position, and the number of links around it, speak against it",
    },
    {
      pattern: /^(best )?parent|^share of/,
      raises: "Pages on the topic link to it",
      lowers: "Few of the pages that link to it are on the topic",
    },
    {
      pattern: /^below|^depth|(index|contents|utility) page/,
      raises: "Its place in the site may lead to more pages",
      lowers: "Its place in the site promises little",
    },
    {
      pattern: /^anchor (rarity|length)/,
      raises: "The length and rarity of its anchor speak for it",
      lowers: "The length and rarity of its anchor speak against it",
    },
  ],
};

/** Returns the function that explains a URL's priority in a topic's queue, against the mean of the `others`. */
export function linkReasonsAmong(ranker: Ranker, others: Candidate[]): (url: Candidate, topic: number) => Reason[] {
  function rowsOf(candidate: Candidate): number[][] {
    const { rows, bonus } = ranker.featuresOf(candidate);
    return rows.map((row) => [...row, bonus]);
  }
  const rows = others.map(rowsOf);
  const topics = ranker.networks.map(({ linear, hidden, output }, topic) => ({
    // The bonus is one more feature, of weight 1.
    network: { linear: [...linear, 1], hidden: [...hidden, ...output.map(() => 0)], output },
    typical: typicalOf(rows.map((ofLink) => ofLink[topic]), LINK_WORDING.features.length, () => 1),
  }));
  return (candidate, topic) =>
    reasonsFor(topics[topic].network, rowsOf(candidate)[topic], topics[topic].typical, LINK_WORDING);
}
