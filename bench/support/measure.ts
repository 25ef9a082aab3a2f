import { treeMegabytes } from "./tree_memory.ts";

const SAMPLE_MS = 250;

/** What a command cost, from start to exit, with all its descendants. */
export interface Cost {
  seconds: number;
  cpuSeconds: number;
  /** The highest of four samples a second. It is known only on Linux. */
  peakMegabytes: number;
}

/** Runs a command in `cwd`, and throws with its messages if it fails. */
export async function measure(command: string[], cwd: string, env: Record<string, string>): Promise<Cost> {
  const startedAt = performance.now();
  // The last line of `times` is the user and system time of all children that have ended.
  const args = ["-c", '"$@" >&2 && times', "sh", ...command];
  const child = new Deno.Command("sh", { args, cwd, env, stdin: "null", stdout: "piped", stderr: "piped" }).spawn();
  let peakMegabytes = 0;
  const sampler = setInterval(() => peakMegabytes = Math.max(peakMegabytes, treeMegabytes(child.pid)), SAMPLE_MS);
  const { success, stdout, stderr } = await child.output().finally(() => clearInterval(sampler));
  const seconds = (performance.now() - startedAt) / 1000;
  if (!success) throw new Error(`${command.join(" ")} failed:\n${new TextDecoder().decode(stderr)}`);
  const times = [...new TextDecoder().decode(stdout).matchAll(/(\d+)m([\d.]+)s/g)].slice(-2);
  const cpuSeconds = times.reduce((sum, [, minutes, rest]) => sum + 60 * Number(minutes) + Number(rest), 0);
  return { seconds, cpuSeconds, peakMegabytes };
}
