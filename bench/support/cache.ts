// What benchmarks download once, in a folder that outlives them.
import { existsSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

const CACHE = join(Deno.env.get("XDG_CACHE_HOME") || join(homedir(), ".cache"), "godwit-bench");

/** The folder `name` in the cache. `fill` gets it empty, unless an earlier call has filled it. */
export async function cached(name: string, fill: (folder: string) => Promise<void>): Promise<string> {
  const folder = join(CACHE, name);
  // A virtual environment cannot be moved, so a mark tells a whole folder from one that was cut short.
  const mark = join(folder, ".complete");
  if (existsSync(mark)) return folder;
  console.error(`Installing ${name} into ${CACHE}`);
  rmSync(folder, { recursive: true, force: true });
  Deno.mkdirSync(folder, { recursive: true });
  await fill(folder);
  Deno.writeTextFileSync(mark, "");
  return folder;
}

/** Runs a command in `cwd`, and throws with its messages if it fails. */
export async function succeed(cwd: string, command: string, ...args: string[]): Promise<void> {
  const { success, stderr } = await new Deno.Command(command, { cwd, args }).output();
  if (!success) throw new Error(`${command} ${args.join(" ")} failed:\n${new TextDecoder().decode(stderr)}`);
}
