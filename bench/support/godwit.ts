// Runs Godwit as a process of its own, so that its time and memory are the user's.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { memorySettings } from "../../library/deno_command.js";
import { TOPIC } from "./generated_web.ts";

const CLI = fileURLToPath(new URL("../../cli.ts", import.meta.url));
const { v8Flags, env } = memorySettings();
const SAMPLE_MS = 100;

/** A running command. */
export interface Run {
  /** By `performance.now()`. */
  startedAt: number;
  pid: number;
  kill(): void;
  /** Rejects if the command failed without being killed. The peak memory is known only on Linux. */
  ended: Promise<{ seconds: number; peakMegabytes: number; output: string }>;
}

/** Starts the command line, with the settings of `deno task godwit`. */
export function godwit(...args: (string | number)[]): Run {
  const startedAt = performance.now();
  const command = new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", v8Flags, CLI, ...args.map(String)],
    env,
    stdout: "piped",
    stderr: "piped",
  });
  const child = command.spawn();
  let peakMegabytes = NaN;
  const sampler = setInterval(() => peakMegabytes = peakOf(child.pid) || peakMegabytes, SAMPLE_MS);
  const ended = child.output().then(({ success, signal, stdout, stderr }) => {
    clearInterval(sampler);
    if (!success && !signal) throw new Error(new TextDecoder().decode(stderr));
    return { seconds: (performance.now() - startedAt) / 1000, peakMegabytes, output: new TextDecoder().decode(stdout) };
  });
  return { startedAt, pid: child.pid, kill: () => child.kill("SIGKILL"), ended };
}

function peakOf(pid: number): number | undefined {
  try {
    return Math.round(Number(/VmHWM:\s*(\d+)/.exec(Deno.readTextFileSync(`/proc/${pid}/status`))?.[1]) / 1024);
  } catch {
    return undefined;
  }
}

/** A folder for one crawl of a generated web, which is removed afterwards. */
export class ScratchCrawl implements Disposable {
  readonly #root = Deno.makeTempDirSync({ prefix: "godwit-bench-" });
  readonly dir: string = join(this.#root, "crawl");

  constructor(seeds: string[]) {
    Deno.writeTextFileSync(join(this.#root, "seeds.txt"), seeds.join("\n"));
  }

  crawl(...flags: (string | number)[]): Run {
    return this.run("crawl", "--seeds", join(this.#root, "seeds.txt"), "--topic", TOPIC, "--proxy", "", ...flags);
  }

  run(...args: (string | number)[]): Run {
    return godwit(...args, "--dir", this.dir);
  }

  [Symbol.dispose](): void {
    Deno.removeSync(this.#root, { recursive: true });
  }
}
