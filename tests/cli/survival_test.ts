import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { startAgent, TOKEN } from "../support/fleet.ts";
import { FAST, GODWIT, pathsOf, until, workspace } from "../support/godwit.ts";
import { fan, numbered, page, serveSite } from "../support/site.ts";

const PATHS = numbered("/p", 60);
const ALL = ["/", ...PATHS].sort();

/** A site that answers `site.left` more articles, and lets later requests hang. */
async function stallingSite(left) {
  const site = await serveSite({
    "/": PATHS,
    ...Object.fromEntries(PATHS.map((path) => [path, () => site.left-- > 0 && []])),
  });
  return Object.assign(site, { left });
}

Deno.test("a killed crawl resumes whole, and while it lives a second one is refused", async () => {
  await using site = await stallingSite(25);
  await using space = workspace();
  const job = space.start("crawl", site.home, ...FAST);
  await until(() => site.left < 0);
  const second = await space.attempt("crawl", site.home);
  assert.equal(second.code, 1);
  assert.match(second.stderr, /already crawling/);
  await until(async () => (await space.status()).pages === 26);
  assert.equal((await space.status()).state, "running");

  job.kill();
  await job.done;
  assert.equal((await space.status()).state, "interrupted");
  site.left = Infinity;
  await space.crawl(site.home);
  assert.deepEqual(pathsOf(await space.exported()), ALL);
  assert(site.asked().length <= ALL.length + 2);
});

Deno.test("Ctrl-C stops a crawl whose requests hang, with a summary, and it resumes", async () => {
  await using site = await stallingSite(10);
  await using space = workspace();
  const job = space.start("crawl", site.home, ...FAST, "--timeout", "1h");
  await until(() => site.left < 0);
  job.kill("SIGINT");
  const { code, stderr } = await job.done;
  assert.equal(code, 130);
  assert.match(stderr, /asked to stop[^]*Next:/);
  site.left = Infinity;
  await space.run("crawl");
  assert.deepEqual(pathsOf(await space.exported()), ALL);
});

Deno.test("when files cannot grow, the crawl says so, and later resumes whole", async () => {
  const bulky = ({ path }) => page(path, { text: randomBytes(30_000).toString("base64").replaceAll("+", " ") });
  await using site = await serveSite({ ...fan(PATHS), ...Object.fromEntries(PATHS.map((path) => [path, bulky])) });
  await using space = workspace({ GODWIT_TOKEN: TOKEN });
  // With a remote agent the mailboxes stay empty. Deno KV panics if one of them reaches the limit before the crawl file.
  const agent = await startAgent(space, "--allow-private");
  // This fills Deno's own caches, which the limit would hit too.
  await space.run("crawl", site.home, "--delay", 0, "--workers", 0, "--agent", agent.url, "--max-pages", 2);
  const limited = ["bash", "-c", 'trap "" XFSZ; ulimit -f 3000; exec "$@"', "bash", ...GODWIT];
  const { code, stderr } = await space.spawn([...limited, "crawl", "--max-pages", 100]).done;
  assert.equal(code, 1);
  assert.match(stderr, /error: .*disk.*the same command resumes/);
  await space.run("crawl", "--max-pages", 100);
  assert.deepEqual(pathsOf(await space.exported()), ALL);
});

Deno.test("a folder that cannot be made is named in the error", async () => {
  await using space = workspace();
  const dir = join(space.write("notes.txt", ""), "crawl");
  const { code, stderr } = await space.attempt("crawl", "http://127.0.0.1:9/", "--dir", dir);
  assert.equal(code, 1);
  assert.match(stderr, /notes\.txt.crawl is not a folder/);
});
