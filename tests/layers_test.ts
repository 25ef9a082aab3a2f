import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { ROOT } from "./support/godwit.ts";

/** Each layer may import itself and those after it. */
const LAYERS = ["cli", "server", "library", "demo", "actors", "ml", "core"];

const sources = readdirSync(ROOT).filter((name) => LAYERS.includes(name)).flatMap((layer) =>
  readdirSync(join(ROOT, layer), { recursive: true }).filter((name) => name.endsWith(".ts")).map((name) => ({
    layer,
    path: join(layer, name),
    text: Deno.readTextFileSync(join(ROOT, layer, name)),
  }))
);

Deno.test("imports point one way: entry points, actors, ml, core", () => {
  assert(sources.length > 50);
  for (const { layer, path, text } of sources) {
    for (const [, specifier] of text.matchAll(/(?:from |import\()"(\.[^"]+\.ts)"/g)) {
      const target = relative(ROOT, join(ROOT, dirname(path), specifier)).split(sep)[0];
      assert(LAYERS.indexOf(target) >= LAYERS.indexOf(layer), `${path} imports ${specifier}`);
    }
  }
});

Deno.test("SQL lives only in core/store", () => {
  for (const { path, text } of sources.filter(({ path }) => !path.startsWith(join("core", "store")))) {
    assert.doesNotMatch(text, /node:sqlite|SELECT .* FROM|INSERT INTO|UPDATE \w+ SET/, path);
  }
});
