import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { LIMITS } from "../../../core/limits.ts";
import { decodeRobots, parseRobots } from "../../../core/politeness/robots.ts";

const ALL = "User-agent: *\n";

/** What is shown, a robots.txt, the paths that it allows, and those that it forbids. */
const CASES = [
  ["an empty Disallow forbids nothing", `${ALL}Disallow:`, ["/"], []],
  ["rules before any group are ignored", `Disallow: /a\n${ALL}Disallow: /b`, ["/a"], ["/b"]],
  ["robots.txt itself is always allowed", `${ALL}Disallow: /`, ["/robots.txt"], ["/", "/robots.txt2"]],
  ["our own group replaces the general one, even if empty", `${ALL}Disallow: /\nUser-agent: godwit`, ["/"], []],
  [
    "our groups are merged, and only the whole token matches",
    "user-agent: GODWIT/2.0\ndisallow: /a\nuser-agent: godwit-news\ndisallow: /b\nuser-agent: Godwit\ndisallow: /c",
    ["/b"],
    ["/a", "/c"],
  ],
  ["other records do not end a group", `${ALL}\nSitemap: /s\nUser-agent: tern\nHost: x\nDisallow: /a`, [], ["/a"]],
  ["comments, old line ends and a missing colon are read", "User-agent: * # all\rDisallow /a # b\r", ["/b"], ["/a"]],
  [
    "the longest rule wins, and Allow wins a tie",
    `${ALL}Allow: /a\nDisallow: /a/b\nDisallow: /c\nAllow: /c`,
    ["/a", "/c"],
    ["/a/b/c"],
  ],
  [
    "wildcards span path and query",
    `${ALL}Disallow: /*.php$\nDisallow: /*?*sort=\nDisallow: /end?$`,
    ["/a.php?x", "/sort=", "/end"],
    ["/a/b.php", "/l?a&sort=1", "/end?"],
  ],
  ["special characters can be meant literally", `${ALL}Disallow: /a%2Ab\nDisallow: /c$d`, ["/axb"], ["/a*b", "/c$d"]],
  [
    "equivalent escapes of a path match",
    `${ALL}Disallow: /é\nDisallow: /%7ea\nDisallow: /~b\nDisallow: /c d\nDisallow: /e%2ff`,
    ["/e/f"],
    ["/%C3%A9", "/%c3%a9", "/~a", "/%7Eb", "/c%20d", "/e%2Ff"],
  ],
  ["many wildcards do not backtrack", `${ALL}Disallow: /${"*a".repeat(200)}*b`, [`/${"a".repeat(2000)}`], []],
];

for (const [sentence, text, allowed, forbidden] of CASES) {
  Deno.test(`in robots.txt, ${sentence}`, () => {
    for (const robots of [parseRobots(text), parseRobots(parseRobots(text).compact)]) {
      assert.deepEqual([...allowed, ...forbidden].filter((path) => robots.allows(`http://a.test${path}`)), allowed);
    }
  });
}

Deno.test("a Crawl-delay holds for the agents named just above it", () => {
  const cases = [
    [`${ALL}Crawl-delay: 0.25`, 250],
    [`${ALL}Disallow: /a\nCrawl-delay: 1,5`, 1500],
    [`${ALL}Crawl-delay: 2\nUser-agent: tern\nCrawl-delay: 60`, 2000],
    [`${ALL}Crawl-delay: 60\nUser-agent: godwit\nCrawl-delay: 1`, 1000],
    [`${ALL}Crawl-delay: 1e99`, 86_400_000],
    [`${ALL}Crawl-delay: -1\nCrawl-delay: slow`, 0],
  ];
  for (const [text, delay] of cases) assert.equal(parseRobots(text).crawlDelayMs, delay, text);
});

Deno.test("the compact form keeps sitemaps and the delay, and drops other agents' rules", () => {
  const text = `Sitemap: http://a.test/s\nUser-agent: tern\nDisallow: /tern\n${ALL}Crawl-delay: 0.3\nsitemap: /t`;
  const { compact } = parseRobots(text);
  const again = parseRobots(compact);
  assert.deepEqual([again.sitemaps, again.crawlDelayMs, again.compact], [["http://a.test/s", "/t"], 300, compact]);
  assert.doesNotMatch(compact, /tern/);
});

Deno.test("a robots.txt is read in whatever encoding it was saved", () => {
  const text = `${ALL}Disallow: /é`;
  const cases = [
    [Buffer.from(`\uFEFF${text}`), "/%C3%A9"],
    [Buffer.from(`\uFEFF${text}`, "utf16le"), "/%C3%A9"],
    [Buffer.from(text, "latin1"), "/%E9"],
  ];
  for (const [body, path] of cases) assert(!parseRobots(decodeRobots(body)).allows(`http://a.test${path}`));
});

Deno.test("a rule that the size limit cuts in two is dropped", () => {
  const start = `${ALL}Disallow: /a\n#`.padEnd(LIMITS.robotsBytes - "\nDisallow: /".length);
  const robots = parseRobots(decodeRobots(Buffer.from(`${start}\nDisallow: /private`)));
  assert.deepEqual([robots.allows("http://a.test/a"), robots.allows("http://a.test/b")], [false, true]);
});
