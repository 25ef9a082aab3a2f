import process from "node:process";
import type { Status } from "../../core/store/status.ts";
import { counted, number, percent, speed, total } from "./format.ts";
import { FRAME_MS, isLive, PLAIN_LINE_MS, say, styled } from "./terminal.ts";
import { waitLines, waitSuffix } from "./waits.ts";

const BAR_WIDTH = 30;
const WAITS_SHOWN = 3;

interface LiveRegion {
  (text: string): void;
  clear(): void;
}

/** Shows a crawl's progress on standard error: live on a terminal, and elsewhere as a plain line now and then. */
export class CrawlProgress {
  #timer: ReturnType<typeof setInterval> | undefined;
  #live: LiveRegion | undefined;
  #stopped = false;

  start(dir: string, status: () => Status | undefined): void {
    const first = status();
    if (first) say(openingLine(dir, first));
    const every = (ms: number, show: (status: Status) => void): void => {
      this.#timer = setInterval(() => [status()].forEach((latest) => latest && show(latest)), ms);
    };
    if (!isLive()) return every(PLAIN_LINE_MS, (s) => say(plainLine(s)));
    import("log-update").then(({ createLogUpdate }) => {
      if (this.#stopped) return;
      const live = this.#live = createLogUpdate(process.stderr, { showCursor: true });
      every(FRAME_MS, (latest) => live(frame(latest)));
    });
  }

  notice(message: string): void {
    this.#live?.clear();
    say(message);
  }

  stop(): void {
    this.#stopped = true;
    clearInterval(this.#timer);
    this.#live?.clear();
  }
}

function openingLine(dir: string, { pages, goal, strategy, topics, maxPages }: Status): string {
  const names = Object.keys(topics).map((name) => `"${name}"`).join(", ");
  const what = `${names ? `for ${names} ` : ""}(${goal === "forms" ? "forms" : strategy}, up to ${
    counted(maxPages, "page")
  })`;
  return pages
    ? `Resuming the crawl in ${dir} ${what}, after ${counted(pages, "page")}.`
    : `Crawling into ${dir} ${what}.`;
}

function figures(status: Status): [string, string][] {
  const { pages, relevant, harvestRate, pagesPerSecond, queued, failed } = status;
  const topical: [string, string][] = [[number(relevant), "relevant"], [percent(harvestRate ?? 0), "harvest"]];
  const formCounts: [string, string][] = [[number(status.sites), "sites"], [number(status.forms), "forms"]];
  return [
    [number(pages), "pages"],
    ...status.goal === "forms" ? formCounts : harvestRate === null ? [] : topical,
    speed(pagesPerSecond).split(" ") as [string, string],
    [number(queued), "queued"],
    [number(total(failed)), "errors"],
  ];
}

function plainLine(status: Status): string {
  return figures(status).map((figure) => figure.join(" ")).join(", ") + waitSuffix(status);
}

function frame(status: Status): string {
  const { requested, maxPages, hosts } = status;
  const filled = Math.round(BAR_WIDTH * Math.min(requested / maxPages, 1));
  const bar = styled("green", "━".repeat(filled), Deno.stderr) +
    styled("dim", "─".repeat(BAR_WIDTH - filled), Deno.stderr);
  return [
    "",
    `  ${bar}  ${number(requested)} of ${number(maxPages)} URLs, on ${counted(hosts, "host")}`,
    `  ${figures(status).map(([value, name]) => `${styled("bold", value, Deno.stderr)} ${name}`).join("   ")}`,
    ...waitLines(status, WAITS_SHOWN).map((line) => `  Waiting for ${line}`),
    styled("dim", "  Ctrl-C stops; the same command resumes.", Deno.stderr),
  ].join("\n");
}
