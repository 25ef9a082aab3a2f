import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { json } from "node:stream/consumers";
import { openForWriting } from "../../core/store/folder.ts";
import { pathsOf, testSideBySide, until, workspace } from "../support/godwit.ts";
import { fan, notice, numbered, page, PASSWORD_FORM, prose, redirect, serveSite } from "../support/site.ts";

const PATHS = numbered("/route/", 9);
const moved = (location) => ({ status: 301, headers: { location } });
const NOINDEX = '<meta name="robots" content="noindex">';
const UNKNOWN_NOTICE = notice("Huoltokatko", "Palaamme pian.");

/** A crawl of `count` like sites, and a webhook that keeps what it is sent. */
async function watched(routes = fan(PATHS), count = 1) {
  const stack = new AsyncDisposableStack();
  const events = [];
  const hook = stack.use(
    await serveSite({ "*": async ({ request }) => (events.push(await json(request)), { status: 204 }) }),
  );
  const sites = await Array.fromAsync({ length: count }, async () => stack.use(await serveSite({ ...routes })));
  const space = stack.use(workspace());
  await space.crawl(...sites.map(({ home }) => home), "--retries", 0, "--webhook", hook.home);
  return {
    ...{ site: sites[0], sites, space, events },
    types: () => events.map(({ type }) => type),
    recrawl: (...args) => space.attempt("recrawl", ...args.includes("--budget") ? args : ["--all", ...args]),
    [Symbol.asyncDispose]: () => stack.disposeAsync(),
  };
}

/** Records a visit to every other page, so that a round with a small budget chooses `urls`. */
async function visitAllBut(space, urls) {
  using store = await openForWriting(space.dir);
  for (const id of store.visits.idsNotVisitedSince(Date.now(), 0, 1000)) {
    if (!urls.includes(store.visits.urlOf(id))) store.visits.touch(id);
  }
}

const OUTAGES = {
  "a notice in an unknown language": ["same-page", UNKNOWN_NOTICE],
  "a noindex page with a request id": ["same-page", () => notice("Hetkinen", `Viite ${randomUUID()}`, NOINDEX)],
  "a long page for a parked domain": ["same-page", notice("Myynnissä", numbered("ad ", 60).map(prose).join(" "))],
  "404": ["http-status", { status: 404 }],
  "a 503 each": ["http-status", { status: 503 }],
  "a firewall's 403": ["challenge", { status: 403, headers: { "cf-mitigated": "challenge" } }],
  "a not-found page": ["not-found", notice("Page not found", "Try the search.")],
  "their own text, marked noindex": ["noindex", ({ path }) => page(`Page ${path}`, { head: NOINDEX })],
  "a redirect to a login": [
    "login",
    ({ path }) => path.startsWith("/login") ? notice("Sign in", PASSWORD_FORM) : redirect(`/login?next=${path}`),
  ],
  "a move to one other page": ["bad-redirect", ({ path }) => path === "/parked" ? page("Parked") : moved("/parked")],
  "a move to one page of another host": ["bad-redirect", ({ path, other }) => moved(`${other.home}?from=${path}`)],
};

testSideBySide("outages are waited out", {
  async "a site that fails is kept, and its failure and return are each told once"(t) {
    const outages = Object.entries(OUTAGES);
    await using crawl = await watched(fan(PATHS), outages.length);
    const { sites, space, events, recrawl } = crawl;
    const before = await space.exported();
    await using other = await serveSite({ "*": page("Parked") });
    outages.forEach(([, [, reply]], index) => {
      sites[index].routes = { "*": (hit) => typeof reply === "function" ? reply({ ...hit, other }) : reply };
    });
    assert.match(
      (await recrawl()).stderr,
      /(warning: http:\S+ is failing since .*10 pages are kept.*\n){5}warning: more/,
    );
    const failing = (await space.status()).failingSites.map(({ site }) => site);
    await visitAllBut(space, sites.flatMap(({ origin }) => PATHS.slice(0, 2).map((path) => origin + path)));
    for (const site of sites) site.hits.length = 0;
    await recrawl("--budget", 2 * sites.length);
    const revisits = sites.map((site) => site.asked().length);
    assert.deepEqual(await space.exported(), before);
    const duringOutage = [...events];
    for (const site of sites) site.routes = fan(PATHS);
    assert.match((await recrawl()).stderr, /http:\S+ is back/);
    await recrawl();

    for (const [index, [what, [reason]]] of outages.entries()) {
      await t.step(`when its pages turn into ${what}`, () => {
        const { origin } = sites[index];
        const isOwn = ({ data }) => data.site === origin;
        assert(failing.includes(origin));
        assert(revisits[index] > 0, "the small round left it out");
        assert.partialDeepStrictEqual(duringOutage.filter(isOwn), [{
          type: "site.failing",
          data: { reason, pages: 10 },
        }]);
        assert.deepEqual(events.filter(isOwn).map(({ type }) => type), ["site.failing", "site.recovered"]);
      });
    }
    const { failingSites, kept, changes } = await space.status();
    assert.deepEqual([failingSites, kept, changes.significant], [[], 10 * sites.length, 0]);
    assert.equal(events.length, 2 * sites.length);
  },

  async "a site whose robots.txt stays down is failing too"() {
    await using crawl = await watched();
    const { site, space, events } = crawl;
    {
      // As after a day, when the stored robots.txt has expired.
      using store = await openForWriting(space.dir);
      store.hosts.record(site.host, 0, { pausedUntil: 0, pauseCause: null, askedAt: 0 }, { robots: [] });
    }
    site.routes = { "*": { status: 500 } };
    await crawl.recrawl();
    assert.partialDeepStrictEqual(events, [{
      type: "site.failing",
      data: { detail: "robots.txt answered 500", pages: 10 },
    }]);
  },
});

Deno.test("a few pages that go or merge are gone, and rewritten ones are changes", async () => {
  await using crawl = await watched(fan(numbered("/route/", 14)));
  const { site, space, recrawl, types } = crawl;
  const replies = [{ status: 404 }, { status: 410 }, notice("Page not found", ""), moved("/"), moved("/"), moved("/")];
  replies.forEach((reply, n) => site.routes[`/route/${n + 1}`] = reply);
  for (const n of [7, 8, 9]) site.routes[`/route/${n}`] = notice(`Gauge ${n}`, `It reads ${n * 13} cm.`);
  await recrawl();
  const changes = await space.exported("--what", "changes", "--significant");
  assert.deepEqual(pathsOf(changes), PATHS);
  assert.deepEqual(pathsOf(changes.filter(({ kinds }) => kinds.includes("gone"))), PATHS.slice(0, 6));
  assert.deepEqual(new Set(types()), new Set(["page.changed"]));
});

Deno.test("a site that moves page by page, or gives all pages one title, is not failing", async () => {
  await using crawl = await watched();
  const { site, space, recrawl } = crawl;
  const retitled = (path) => page(`Page ${path}`).replace(/<title>[^<]*/, "<title>Harbour");
  for (const path of PATHS) site.routes[path] = retitled(path);
  await recrawl();
  for (const path of PATHS) {
    Object.assign(site.routes, { [path]: moved(`/new${path}`), [`/new${path}`]: retitled(path) });
  }
  await recrawl();
  assert.deepEqual(pathsOf(await space.exported()), ["/", ...PATHS.map((path) => `/new${path}`)]);
  assert(!crawl.types().includes("site.failing"));
});

Deno.test("a section that turns into one page is kept, while the rest of its site goes on", async () => {
  await using crawl = await watched(fan(numbered("/route/", 14)));
  const { site, space, recrawl } = crawl;
  for (const path of PATHS.slice(0, 3)) site.routes[path] = UNKNOWN_NOTICE;
  site.routes["/route/4"] = { status: 410 };
  await recrawl();
  assert.deepEqual(pathsOf(await space.exported("--what", "changes")), ["/route/4"]);
  const { failingSites, kept, failed } = await space.status();
  assert.deepEqual([failingSites, kept, failed["same-page"]], [[], 14, 3]);
});

Deno.test("a round that is killed during an outage loses nothing, and the next one tells of it", async () => {
  await using crawl = await watched();
  const { site, space, recrawl, types } = crawl;
  let left = 6;
  site.routes = { "*": () => left-- > 0 && UNKNOWN_NOTICE };
  const job = space.start("recrawl", "--all");
  await until(() => left < -1);
  job.kill();
  await job.done;
  left = Infinity;
  await recrawl();
  assert.deepEqual(types(), ["site.failing"]);
  assert.match((await space.run("status")).stdout, /is failing since .*same page.*Huoltokatko/);
});

Deno.test("a failing site is let go when its time is up, unless it only keeps Godwit out", async () => {
  await using crawl = await watched();
  const { site, space, recrawl } = crawl;
  site.routes = { "*": notice("Are you a robot?", "") };
  await recrawl("--keep-failing", 0);
  assert.equal((await space.status()).kept, 10);
  site.routes = { "/": PATHS, "*": { status: 404 } };
  await recrawl("--keep-failing", "1ms");
  assert.equal((await space.status()).kept, 10, "two rounds are too few");
  assert.match((await recrawl("--keep-failing", "1ms")).stderr, /failed for too long/);
  assert.deepEqual(pathsOf(await space.exported()), ["/"]);
  await recrawl();
  assert.deepEqual(crawl.types(), ["site.failing", ...PATHS.map(() => "page.changed")]);
  assert.deepEqual((await space.status()).failingSites, []);
});

Deno.test("a site that asks for a long pause is failing too", async () => {
  await using crawl = await watched();
  crawl.site.routes = { "*": { status: 503, headers: { "retry-after": "3600" } } };
  await crawl.recrawl();
  assert.deepEqual(crawl.types(), ["site.failing"]);
});
