import { DEFAULT_USER_AGENT } from "../core/config/options.ts";
import type { Plan } from "../core/config/plan.ts";
import { selectorsOf } from "../core/fields/selectors.ts";
import type { HostAccess } from "../core/politeness/host_access.ts";
import type { Rules } from "./messages.ts";

/** What an agent needs of a crawl's options. */
export function rulesOf(
  plan: Plan,
  hostAccess: HostAccess,
  { browser, ...ofRun }: Pick<Rules, "linkContext" | "browser" | "renewRobotsBefore">,
): Rules {
  const { perHost, maxBytes, allowPrivate, include, exclude, robotsTags, proxy, documents } = plan;
  const headers = { "user-agent": DEFAULT_USER_AGENT, ...hostAccess.publicHeaders };
  if (plan.userAgent) headers["user-agent"] = plan.userAgent;
  return {
    ...{ perHost, maxBytes, allowPrivate, include, exclude, robotsTags, proxy, headers, documents, ...ofRun },
    delayMs: 1000 * plan.delay,
    timeoutMs: 1000 * plan.timeout,
    selectors: selectorsOf({ content: plan.content, ignore: plan.ignore }),
    ...plan.render !== "never" && { render: plan.render, browser },
  };
}
