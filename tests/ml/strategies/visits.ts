export const urlOf = (name) => `http://a.test/${name}`;

export const linkTo = (name, anchor = "", context = "") => (
  { url: urlOf(name), anchor, context, inContent: true, nofollow: false }
);

export const candidate = (name, evidence = null) => ({ url: urlOf(name), depth: 1, evidence });

/** A fetched page. A link is a name, or comes from `linkTo`. */
export function visit(name, links, { scores = [0], evidence = null } = {}) {
  const topics = scores.flatMap((score, topic) => score >= 0.5 ? [topic] : []);
  links = links.map((link) => typeof link === "string" ? linkTo(link) : link);
  return { ...candidate(name, evidence), title: name, scores, topics, links };
}

export const isNear = (a, b, tolerance = 1e-4) => Math.abs(a - b) <= tolerance;
