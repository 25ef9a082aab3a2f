import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readTextFile } from "../../../core/input/text_file.ts";
import { LIMITS } from "../../../core/limits.ts";
import { readSaved } from "./saved_file.ts";

Deno.test("a Windows-1252 file may end in Ctrl-Z", async () => {
  const bytes = Buffer.from("caf\xe9\r\n\x93th\xe9\x94 \x80\r\n\x1a", "latin1");
  assert.equal(await readSaved(readTextFile, "a.txt", bytes), "café\n“thé” €\n");
});

Deno.test("files that are not text are named for what they are", async () => {
  const cases = [
    ["PK\x03\x04\x14\x00", /list\.xlsx is a spreadsheet.*Save it as CSV/],
    ["\x1f\x8b\x08", /Unpack it/],
    ["{\\rtf1\\ansi", /plain text/],
    ["\x7fELF\x00\x00\x00\x00", /not a text file/],
  ];
  for (const [start, message] of cases) {
    const reading = readSaved(readTextFile, "list.xlsx", Buffer.from(start, "latin1"));
    await assert.rejects(reading, { name: "InputError", message });
  }
});

Deno.test("a missing file, a folder and a file past the limit each get their own message", async () => {
  await assert.rejects(readTextFile("no/such.txt"), /There is no file no\/such\.txt/);
  await assert.rejects(readTextFile(import.meta.dirname), /is a folder/);
  const readGrown = (path) => Deno.truncate(path, LIMITS.inputFileBytes + 1).then(() => readTextFile(path));
  await assert.rejects(readSaved(readGrown, "huge.txt", ""), /huge\.txt is larger than 256 MiB/);
});

Deno.test("a dash reads standard input", async () => {
  const module = import.meta.resolve("../../../core/input/text_file.ts");
  const script = `import { readTextFile } from "${module}"; console.log(await readTextFile("-"));`;
  const child = new Deno.Command(Deno.execPath(), { args: ["eval", script], stdin: "piped", stdout: "piped" }).spawn();
  await new Response("a\r\nb").body.pipeTo(child.stdin);
  assert.equal(Buffer.from((await child.output()).stdout).toString(), "a\nb\n");
});
