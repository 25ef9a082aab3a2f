// What `export` and `status --json` print, read in the test's own process, which saves starting one.
import { join, resolve } from "node:path";
import { Command } from "commander";
import { exportCommand } from "../../cli/commands/export.ts";
import { exportToFile } from "../../service/export.ts";
import { statusOf } from "../../service/queries.ts";

function parseFlags(cwd, args, declare) {
  const command = new Command().exitOverride().option("--dir <DIR>", "", "crawl");
  declare?.(command);
  const { dir, ...flags } = command.parse(args.map(String), { from: "user" }).opts();
  return { dir: resolve(cwd, dir), flags };
}

export async function readExport(cwd, args) {
  const { dir, flags } = parseFlags(cwd, args, exportCommand.declare);
  const folder = Deno.makeTempDirSync({ prefix: "godwit-test-" });
  try {
    await exportToFile(dir, { ...flags, format: "jsonl" }, join(folder, "export"));
    return Deno.readTextFileSync(join(folder, "export"));
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}

export async function readStatus(cwd, args) {
  return JSON.parse(JSON.stringify(await statusOf(parseFlags(cwd, args).dir)));
}
