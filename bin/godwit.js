#!/usr/bin/env node
// The `godwit` command of the npm package: runs cli.ts on the Deno that npm installed beside it.
import { spawn } from "node:child_process";
import { constants } from "node:os";
import process from "node:process";
import { denoCommand, describeStartFailure } from "../library/deno_command.js";

const { command, args, env } = denoCommand("cli.ts");
const child = spawn(command, [...args, ...process.argv.slice(2)], {
  stdio: "inherit",
  env: { ...env, GODWIT_INSTALLED: "1", GODWIT_LAUNCHER: String(process.pid) },
});

// On Windows the child gets Ctrl-C from the console, and `kill` would end it outright.
process.on("SIGINT", () => process.platform === "win32" || child.kill("SIGINT"));
for (const signal of ["SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
child.on("error", (error) => {
  console.error(`error: ${describeStartFailure(error)}`);
  process.exit(1);
});
