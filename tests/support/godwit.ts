// Runs the command line as a real process, in a folder of its own.
import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const GODWIT = [Deno.execPath(), "run", "-A", join(ROOT, "cli.ts")];
export const FAST = ["--delay", "0", "--workers", "1"];

export const jsonLines = (text) => text.split("\n").filter(Boolean).map((line) => JSON.parse(line));
export const pathsOf = (records) => records.map(({ url }) => url.slice(new URL(url).origin.length)).sort();

/** No process of a test may run longer. */
const JOB_SECONDS = 300;
/** How long a process's children may keep its output open after it has ended. */
const ORPHAN_SECONDS = 20;

/** Settles as `promise` does, or rejects after `seconds`. */
export function within(seconds, what, promise) {
  const { promise: late, reject } = Promise.withResolvers();
  const timer = setTimeout(() => reject(new Error(`waited ${seconds} s in vain for ${what}`)), 1000 * seconds);
  return Promise.race([promise, late]).finally(() => clearTimeout(timer));
}

export async function until(condition, seconds = 60) {
  for (const end = Date.now() + 1000 * seconds; !await within(seconds, condition, condition()); await sleep(20)) {
    assert(Date.now() < end, `waited in vain for ${condition}`);
  }
}

/** One test whose steps run at the same time, for cases that spend their time waiting out real timeouts. */
export function testSideBySide(name, cases) {
  // Deno runs steps at the same time only without its sanitizers.
  const unchecked = { sanitizeExit: false, sanitizeOps: false, sanitizeResources: false };
  Deno.test(name, async (t) => {
    await Promise.all(Object.entries(cases).map(([name, fn]) => t.step({ name, fn, ...unchecked })));
  });
}

/** A temporary working folder. Disposing of it ends the processes that were started in it. */
export function workspace(env = {}) {
  const path = Deno.makeTempDirSync({ prefix: "godwit-test-" });
  const jobs = [];

  function spawn([command, ...args], moreEnv = {}) {
    const child = new Deno.Command(command, {
      args: args.map(String),
      cwd: path,
      env: { NO_COLOR: "1", no_proxy: "*", ...env, ...moreEnv },
      stdin: "null",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    const job = { stdout: "", stderr: "", ended: false, kill: (signal = "SIGKILL") => job.ended || child.kill(signal) };
    const abandoned = new AbortController();
    const collect = (name) =>
      child[name].pipeThrough(new TextDecoderStream())
        .pipeTo(new WritableStream({ write: (text) => void (job[name] += text) }), { signal: abandoned.signal });
    const output = Promise.all([collect("stdout"), collect("stderr")]);
    const exited = child.status.finally(() => job.ended = true);
    async function finish() {
      const line = [command, ...args].join(" ");
      try {
        const { code } = await within(JOB_SECONDS, `the end of ${line}`, exited);
        await within(ORPHAN_SECONDS, `the children of ${line} to end with it`, output);
        return { ...job, code };
      } finally {
        job.kill();
        abandoned.abort();
        output.catch(() => {});
      }
    }
    job.done = finish();
    // Whoever awaits it gets the error, at the latest the workspace's disposal.
    job.done.catch(() => {});
    jobs.push(job);
    return job;
  }

  const space = {
    path,
    /** The default crawl folder. */
    dir: join(path, "crawl"),
    spawn,
    start: (...args) => spawn([...GODWIT, ...args]),
    /** Resolves to `{ code, stdout, stderr }`. */
    attempt: (...args) => space.start(...args).done,
    /** The same, for a command that must succeed. */
    async run(...args) {
      const result = await space.attempt(...args);
      assert.equal(result.code, 0, result.stderr);
      return result;
    },
    crawl: (...args) => space.run("crawl", ...FAST, ...args),
    exported: async (...args) => jsonLines(await (await import("./read_crawl.ts")).readExport(path, args)),
    status: async (...args) => (await import("./read_crawl.ts")).readStatus(path, args),
    write(name, content) {
      Deno.writeTextFileSync(join(path, name), content);
      return name;
    },
    async [Symbol.asyncDispose]() {
      for (const job of jobs) job.kill();
      await Promise.all(jobs.map((job) => job.done));
      Deno.removeSync(path, { recursive: true });
    },
  };
  return space;
}
