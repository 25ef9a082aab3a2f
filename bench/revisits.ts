// Replays the days on which real documents changed through the scheduler, at one visit a page a week, beside
// round-robin. The file holds one `{ days, changes }` a line. A scheduler learns only what its own visits saw.
import { readJsonLines } from "../datasets/json_lines.ts";
import { chooseRevisits, type RevisitCandidate } from "../ml/revisit/choose.ts";
import { changeRate, recordVisit } from "../ml/revisit/history.ts";

interface Timeline {
  days: number;
  changes: number[];
}

interface Page extends RevisitCandidate {
  history: Uint8Array | null;
  /** The times of the changes that no visit has seen yet. */
  unseen: number[];
}

type Scheduler = typeof chooseRevisits;

const DAY = 86_400_000;
const DAYS_PER_VISIT = 7;

const roundRobin: Scheduler = (pages, budget) =>
  [...pages].sort((a, b) => a.visitedAt - b.visitedAt).slice(0, budget).map(({ id }) => id);

/** The mean days from a change to the visit that sees it, and the share of the time for which a copy is stale. */
function replay(timelines: Timeline[], choose: Scheduler, roundsPerDay: number): { delay: number; stale: number } {
  const pages: Page[] = timelines.map(({ changes }, id) => (
    { id, rate: changeRate(null), importance: 1, visitedAt: 0, history: null, unseen: changes.map((day) => day * DAY) }
  ));
  let delay = 0;
  let stale = 0;
  let changes = 0;
  let visits = 0;

  function visit(page: Page, now: number): void {
    const seen = page.unseen.splice(0, page.unseen.findLastIndex((time) => time <= now) + 1);
    for (const time of seen) delay += now - time;
    stale += now - (seen[0] ?? now);
    changes += seen.length;
    page.history = recordVisit(page.history, (now - page.visitedAt) / 1000, seen.length > 0);
    page.rate = changeRate(page.history);
    page.visitedAt = now;
  }

  const end = timelines[0].days * DAY;
  const round = DAY / roundsPerDay;
  for (let now = round; now < end; now += round) {
    const budget = Math.floor(pages.length * now / DAY / DAYS_PER_VISIT) - visits;
    visits += budget;
    for (const id of choose(pages, budget, now)) visit(pages[id], now);
  }
  // What is still unseen at the end counts with its wait so far.
  for (const page of pages) visit(page, end);
  return { delay: delay / changes / DAY, stale: stale / pages.length / end };
}

if (Deno.args.length !== 1) {
  console.error("Usage: deno run -A bench/revisits.ts CHANGE-TIMES.jsonl[.br]");
  Deno.exit(2);
}

const timelines = readJsonLines<Timeline>(Deno.args[0]);
for (const roundsPerDay of [1, 24]) {
  const base = replay(timelines, roundRobin, roundsPerDay);
  const own = replay(timelines, chooseRevisits, roundsPerDay);
  console.log(
    `Rounds a day: ${roundsPerDay}. ` +
      `Mean delay ${own.delay.toFixed(2)} days, ${(own.delay / base.delay).toFixed(3)} of round-robin's ${
        base.delay.toFixed(2)
      }. ` +
      `Stale ${(100 * own.stale).toFixed(2)}% of the time, ${(own.stale / base.stale).toFixed(3)} of its ${
        (100 * base.stale).toFixed(2)
      }%.`,
  );
}
