// @ts-check
// How the `godwit` command and the library start Deno.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

/**
 * The process that runs one of Godwit's entry files with Godwit's configuration, whatever project it is installed in.
 * @param {string} entry Its path in the package.
 */
export function denoCommand(entry) {
  const root = fileURLToPath(new URL("..", import.meta.url));
  const config = join(root, "deno.json");
  const v8Flags = readFileSync(config, "utf8").match(/--v8-flags=\S+/) ?? [];
  const flags = ["-A", ...v8Flags, "--quiet", "--frozen", "--node-modules-dir=none", "--config", config];
  return {
    command: findDeno(),
    args: ["run", ...flags, join(root, entry)],
    env: { ...process.env, DENO_NO_PACKAGE_JSON: "1", DENO_NO_UPDATE_CHECK: "1" },
  };
}

/**
 * Says why Deno did not start, and what to do.
 * @param {Error & { code?: string }} error
 */
export function describeStartFailure({ code, message }) {
  return `Cannot start Deno (${code ?? message}). Install Godwit with its optional dependencies, or put deno on PATH.`;
}

/**
 * Install scripts may be turned off, so this does what Deno's own would: finds the binary for this platform.
 * @returns {string}
 */
function findDeno() {
  try {
    return createRequire(import.meta.url)("deno/install_api.cjs").runInstall();
  } catch {
    return process.versions.deno ? process.execPath : "deno";
  }
}
