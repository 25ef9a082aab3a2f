import { dirname } from "node:path";
import { Command, CommanderError, Option } from "commander";
import { VERSION } from "../core/util/version.ts";
import { COMMANDS } from "./commands/index.ts";
import { DEFAULT_DIR, EXIT } from "./command.ts";
import { commandLine, write } from "./output/terminal.ts";

/** Runs one command line, and returns its exit status. */
export async function main(args: string[]): Promise<number> {
  returnToUsersFolder();
  let status: number = EXIT.done;
  const program = new Command("godwit")
    .description("A topic-focused web crawler: it learns what is relevant while it crawls.")
    .version(VERSION)
    .configureOutput({ writeOut: (text) => write(Deno.stdout, text), writeErr: (text) => write(Deno.stderr, text) })
    .exitOverride()
    .showHelpAfterError("Add --help to see how it is called.")
    .addHelpText("after", examplesOf(["crawl --demo", 'crawl example.org --topic "bird migration"', "crawl --help"]));
  for (const { usage, summary, examples, dirHelp = "the crawl's folder", declare, run } of COMMANDS) {
    const command = program.command(usage).description(summary).addHelpText("after", examplesOf(examples));
    // Some commands have no folder, but a script may give all of them the same flag.
    const hasFolder = dirHelp !== null;
    command.addOption(new Option("--dir <DIR>", `${dirHelp} (default: ./crawl)`).hideHelp(!hasFolder));
    declare(command);
    command.action(async () => {
      try {
        status = await run(command.args, command.opts()) ?? EXIT.done;
      } catch (error) {
        if (!hasFolder) throw error;
        // Any read of a crawl may be the first to meet damage.
        const { explainCrawlFileError } = await import("../service/queries.ts");
        throw explainCrawlFileError(error, command.opts().dir ?? DEFAULT_DIR);
      }
    });
  }
  try {
    await program.parseAsync(args, { from: "user" });
    return status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.usage;
    throw error;
  }
}

/** `deno task` runs in the project's folder, but a path means the folder in which it was typed. */
function returnToUsersFolder(): void {
  const typedIn = Deno.env.get("INIT_CWD");
  const project = import.meta.dirname && dirname(import.meta.dirname);
  if (typedIn && project && Deno.realPathSync(project) === Deno.realPathSync(".")) Deno.chdir(typedIn);
}

function examplesOf(examples: string[]): string {
  return `\nExamples:\n${examples.map((example) => `  ${commandLine(example)}`).join("\n")}`;
}
