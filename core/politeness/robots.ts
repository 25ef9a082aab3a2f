// The Robots Exclusion Protocol, RFC 9309.
import { LIMITS } from "../limits.ts";
import { toByteString } from "../text/decode.ts";
import { capitalizeEscapes, decodeUnreserved, escapeHighBytes, percentEncode } from "../url/escapes.ts";
import { wildcardMatcher } from "../url/wildcard.ts";

/** Our name in User-agent lines and robots directives (§2.2.1). */
export const PRODUCT_TOKEN = "godwit";

/** The rules of one robots.txt that apply to us. */
export interface Robots {
  /** Takes an absolute URL as the URL parser spells it. */
  allows(url: string): boolean;
  /** 0 if none is asked for. */
  crawlDelayMs: number;
  /** As written, so they may be relative. */
  sitemaps: string[];
  usage: UsageRule[];
  /** A robots.txt that holds only our rules and parses to the same result. It is what a host's state stores. */
  compact: string;
}

/** A Content-Signal or Content-Usage line. */
export interface UsageRule {
  /** In lower case. */
  field: string;
  /** Empty if it is for all pages. */
  path: string;
  value: string;
}

interface Rule {
  allow: boolean;
  pattern: string;
}

/** The rules for one user agent, merged from all its groups (§2.2.1). */
interface AgentRules {
  rules: Rule[];
  usage: UsageRule[];
  delayMs: number;
}

const MAX_DELAY_MS = 24 * 3600 * 1000;
/** The colon is often forgotten. */
const RECORD =
  /^[ \t]*(user[- ]?agent|allow|disallow|crawl-delay|sitemap|content-(?:signals?|usage))(?:[ \t]*:|[ \t])([^#]*)/i;

/** The text of a robots.txt. Bytes above ASCII become escapes, so that a rule in any charset matches its URLs. */
export function decodeRobots(body: Uint8Array): string {
  const text = escapeHighBytes(toByteString(body.subarray(0, LIMITS.robotsBytes)));
  if (body.length < LIMITS.robotsBytes) return text;
  // Half a rule would match more than the whole one.
  return text.slice(0, Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r")) + 1);
}

/** Reads the rules for `token` (by default ours), or else those for `*`. Any text is accepted. */
export function parseRobots(text: string, token: string = PRODUCT_TOKEN): Robots {
  const { agentRules: { rules, usage, delayMs }, sitemaps } = readRecords(text, token.toLowerCase());
  // §2.2.2: the longest match wins, and Allow wins a tie.
  const ranked = rules
    .sort((a, b) => b.pattern.length - a.pattern.length || Number(b.allow) - Number(a.allow))
    .map(({ allow, pattern }) => ({ allow, matches: matcherOf(pattern) }));
  return {
    allows(url: string): boolean {
      if (ranked.length === 0) return true;
      const written = targetOf(url);
      const plain = decodeUnreserved(written);
      if (plain === "/robots.txt") return true;
      return ranked.find(({ matches }) => matches(plain) || (written !== plain && matches(written)))?.allow ?? true;
    },
    crawlDelayMs: delayMs,
    sitemaps,
    usage,
    compact: [
      "User-agent:*",
      ...rules.map(({ allow, pattern }) => `${allow ? "Allow" : "Disallow"}:${pattern}`),
      ...usage.map(({ field, path, value }) => `${field}:${path} ${value}`),
      ...(delayMs > 0 ? [`Crawl-delay:${delayMs / 1000}`] : []),
      ...sitemaps.map((url) => `Sitemap:${url}`),
    ].join("\n"),
  };
}

/** The usage rules in `Robots.compact`. Most sites have none, and then nothing is parsed. */
export function usageRulesIn(compact: string): UsageRule[] {
  return compact.includes("\ncontent-") ? parseRobots(compact).usage : [];
}

/** A test of absolute URLs against a path that is written as in a Disallow rule. */
export function pathMatcher(path: string): (url: string) => boolean {
  const matches = matcherOf(ruleFrom(false, path).pattern);
  return (url) => !path || matches(decodeUnreserved(targetOf(url)));
}

function matcherOf(pattern: string): (target: string) => boolean {
  return wildcardMatcher(pattern.endsWith("$") ? pattern.slice(0, -1) : `${pattern}*`);
}

function readRecords(text: string, token: string): { agentRules: AgentRules; sitemaps: string[] } {
  const byAgent = new Map<string, AgentRules>();
  const sitemaps = new Set<string>();
  // Only a rule ends a group's list of agents (§2.2.4), but a Crawl-delay is meant for those named just above it.
  const group = new Set<AgentRules>();
  const justNamed = new Set<AgentRules>();
  // A usage rule above all groups can only be meant for everyone.
  const ungrouped: UsageRule[] = [];
  let sawAgent = false;
  let sawRule = false;
  let sawDelay = false;

  for (const line of text.replace(/^\uFEFF/, "").split(/[\r\n]+/)) {
    const record = RECORD.exec(line);
    if (!record) continue;
    const field = record[1].toLowerCase();
    const value = record[2].trim();
    if (field === "sitemap") {
      if (value) sitemaps.add(value);
    } else if (field === "crawl-delay") {
      sawDelay = true;
      for (const agentRules of justNamed) agentRules.delayMs = Math.max(agentRules.delayMs, delayIn(value));
    } else if (field.endsWith("allow")) {
      sawRule = true;
      if (!value) continue;
      for (const { rules } of group) rules.push(ruleFrom(field === "allow", value));
    } else if (field.startsWith("content-")) {
      // It is a rule like Allow (draft-ietf-aipref-attach §3).
      sawRule = true;
      const [path] = /^(?:[/*]\S*)?/.exec(value)!;
      const rule = { field, path, value: value.slice(path.length).trim() };
      if (!sawAgent) ungrouped.push(rule);
      for (const { usage } of group) usage.push(rule);
    } else {
      sawAgent = true;
      if (sawRule) group.clear();
      if (sawRule || sawDelay) justNamed.clear();
      sawRule = sawDelay = false;
      const agent = /^(?:\*(?!\S)|[\w-]*)/.exec(value)![0].toLowerCase();
      if (agent !== token && agent !== "*") continue;
      const agentRules = byAgent.get(agent) ?? { rules: [], usage: [], delayMs: 0 };
      byAgent.set(agent, agentRules);
      group.add(agentRules);
      justNamed.add(agentRules);
    }
  }
  const ours = byAgent.get(token) ?? byAgent.get("*") ?? { rules: [], usage: [], delayMs: 0 };
  return { agentRules: { ...ours, usage: ungrouped.concat(ours.usage) }, sitemaps: [...sitemaps] };
}

function delayIn(value: string): number {
  const seconds = parseFloat(value.replace(",", "."));
  return seconds > 0 ? Math.min(Math.round(seconds * 1000), MAX_DELAY_MS) : 0;
}

/** Parsers disagree on whether `%7E` in a rule is `~`. To be safe, it is in a Disallow and not in an Allow. */
function ruleFrom(allow: boolean, value: string): Rule {
  const pattern = capitalizeEscapes(value).replace(/[^!-~]+|["'<>^`{|}]|\$(?!$)/g, percentEncode);
  return { allow, pattern: allow ? pattern : decodeUnreserved(pattern) };
}

/** The path and query, escaped as in a rule. That includes the two characters that are special there (§2.2.3). */
function targetOf(url: string): string {
  const target = /^[^/]*\/\/[^/?#]*\/?([^#]*)/.exec(url)?.[1] ?? "";
  return `/${capitalizeEscapes(target).replace(/[ "'<>^`{|}*$]/g, percentEncode)}`;
}
