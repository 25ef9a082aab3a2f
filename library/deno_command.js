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
  const { v8Flags, env } = memorySettings();
  const flags = ["-A", v8Flags, "--quiet", "--frozen", "--node-modules-dir=none", "--config", config];
  return {
    command: findDeno(),
    args: ["run", ...flags, join(root, entry)],
    env: { ...env, ...process.env, DENO_NO_PACKAGE_JSON: "1", DENO_NO_UPDATE_CHECK: "1" },
  };
}

/**
 * What `deno task godwit` tells V8 and the C library's allocator.
 * @returns {{ v8Flags: string, env: Record<string, string> }}
 */
export function memorySettings() {
  /** @type {string[]} */
  const words = JSON.parse(readFileSync(new URL("../deno.json", import.meta.url), "utf8")).tasks.godwit.split(" ");
  const variables = words.filter((word) => word.startsWith("MALLOC_")).map((word) => word.split("="));
  return { v8Flags: words.find((word) => word.startsWith("--v8-flags=")) ?? "", env: Object.fromEntries(variables) };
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
