import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { ROOT } from "./support/godwit.ts";

/** The layer of the entry files that lie in the root folder, such as cli.ts and mod.ts. */
const ROOT_FILES = ".";
/** Each layer may import itself and those after it. The product starts at the root files. */
const LAYERS = [
  "bench",
  "training",
  "datasets",
  "examples",
  "bin",
  ROOT_FILES,
  "cli",
  "server",
  "library",
  "service",
  "demo",
  "actors",
  "ml",
  "core",
];

const layerOf = (path) => path.includes(sep) ? path.split(sep)[0] : ROOT_FILES;

const sources = readdirSync(ROOT, { withFileTypes: true })
  .filter(({ name }) => !name.startsWith(".") && !["tests", "node_modules"].includes(name))
  .flatMap((entry) =>
    entry.isDirectory()
      ? readdirSync(join(ROOT, entry.name), { recursive: true }).map((name) => join(entry.name, name))
      : [entry.name]
  )
  .filter((path) => /\.[jt]s$/.test(path))
  .map((path) => ({ path, text: Deno.readTextFileSync(join(ROOT, path)) }));

Deno.test("every source file is in a layer, and imports only its own layer and lower ones", () => {
  assert(sources.length > 50);
  for (const { path, text } of sources) {
    const level = LAYERS.indexOf(layerOf(path));
    assert(level >= 0, `${path} is in no layer`);
    for (const [, specifier] of text.matchAll(/(?:from |import |import\(\s*)"(\.[^"]+\.[jt]s)"/g)) {
      assert(LAYERS.indexOf(layerOf(join(dirname(path), specifier))) >= level, `${path} imports ${specifier}`);
    }
  }
});

Deno.test("SQL lives only in core/store", () => {
  for (const { path, text } of sources.filter(({ path }) => !path.startsWith(join("core", "store")))) {
    assert.doesNotMatch(text, /node:sqlite|SELECT .* FROM|INSERT INTO|UPDATE \w+ SET/, path);
  }
});

Deno.test("every export has a doc comment", () => {
  // A re-export is documented where it is declared.
  const declaration = /^export (?!(?:type )?[{*])/;
  const undocumented = sources.flatMap(({ path, text }) =>
    text.split("\n").flatMap((line, index, lines) => {
      if (!declaration.test(line)) return [];
      const above = lines.slice(0, index).findLast((other) => !other.startsWith("// deno-lint-ignore"));
      return above?.endsWith("*/") ? [] : `${path}:${index + 1}`;
    })
  );
  assert.deepEqual(undocumented, []);
});
