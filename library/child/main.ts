// The entry point of the library's child process. This loads before any npm package is there, so it imports none.
import { trustSystemCertificates } from "../../core/http/trust.ts";
import { BASE_PACKAGES } from "../../core/packages/groups.ts";
import { ensurePackages } from "../../core/packages/install.ts";
import type { Operations } from "./operations.ts";
import { Program } from "./program.ts";

trustSystemCertificates();

// Terminals and service managers signal all of a program's processes. It is for the program to stop its crawl, or exit.
// Without SIGXFSZ, a write past `ulimit -f` fails with an error that can be explained.
const ignored: Deno.Signal[] = Deno.build.os === "windows" ? ["SIGINT"] : ["SIGINT", "SIGTERM", "SIGHUP", "SIGXFSZ"];
for (const signal of ignored) Deno.addSignalListener(signal, () => {});

const program = new Program();
let operations: Promise<Operations> | undefined;

async function load(): Promise<Operations> {
  await ensurePackages(BASE_PACKAGES, program);
  return (await import("./operations.ts")).operationsFor(program);
}

program.serve(async (name, args) => (await (operations ??= load()))[name](...args as never[]));
