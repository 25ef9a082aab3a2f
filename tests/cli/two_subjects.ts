import { numbered, page, serveSite } from "../support/site.ts";

export const TOPIC = "birds=bird migration";

const SUBJECTS = {
  bird: "Bird migration takes terns and waders along the flyway, and each migrating bird rests in a marsh on the way.",
  oven: "Baking bread takes flour and yeast and a hot oven, and each loaf of dough rests in a bowl on the way.",
};

/** A home page over two chains of articles: /bird1, /bird2… on the topic, and /oven1… off it. */
export async function serveTwoSubjects(length) {
  const link = (subject, n) => `<a href="/${subject}${n}">${subject === "bird" ? "Bird migration" : "Baking"} ${n}</a>`;
  const routes = { "/": page("Home", { links: [link("oven", 1), link("bird", 1)] }) };
  for (const [subject, text] of Object.entries(SUBJECTS)) {
    for (let n = 1; n <= length; n++) {
      const links = ["/", ...n < length ? [link(subject, n + 1)] : []];
      routes[`/${subject}${n}`] = page(`${text.split(" ", 2).join(" ")} ${n}`, { text: `${text} `.repeat(3), links });
    }
  }
  const site = await serveSite(routes);
  const rows = (subject, topic) => numbered(`${site.origin}/${subject}`, length).map((url) => `${url},${topic}\n`);
  return Object.assign(site, { labels: ["url,topic\n", ...rows("bird", "birds"), ...rows("oven", "")].join("") });
}
