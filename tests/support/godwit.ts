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

export async function until(condition, seconds = 60) {
  for (const end = Date.now() + 1000 * seconds; !await condition(); await sleep(20)) {
    assert(Date.now() < end, `waited in vain for ${condition}`);
  }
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
    const collect = async (name) => {
      for await (const text of child[name].pipeThrough(new TextDecoderStream())) job[name] += text;
    };
    const exited = child.status.finally(() => job.ended = true);
    job.done = Promise.all([exited, collect("stdout"), collect("stderr")]).then(([{ code }]) => ({ ...job, code }));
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
    exported: async (...args) => jsonLines((await space.run("export", ...args)).stdout),
    status: async (...args) => JSON.parse((await space.run("status", "--json", ...args)).stdout),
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
