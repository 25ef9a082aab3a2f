// Whether a form is on topic. Most forms say nothing of their subject, so their site's relevance is used.

/**
 * A site's relevance from its pages' scores for one topic: the mean of the best eighth, and of at least two.
 * Even a site that is all about the topic has many menus and contact pages that score low.
 */
export function siteRelevance(pageScores: number[]): number {
  const best = pageScores.toSorted((a, b) => b - a).slice(0, Math.max(2, Math.ceil(pageScores.length / 8)));
  return best.reduce((sum, score) => sum + score, 0) / (best.length || 1);
}

/** The site's relevance, or more if the form's words and its page both score high, as on a site of many subjects. */
export function formRelevance(site: number, page: number, ownWords: number): number {
  return Math.max(site, Math.sqrt(page * ownWords));
}
