// The child process shares its program's standard error, so a job is done only once both have ended.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { ROOT, workspace } from "../support/godwit.ts";
import { fan, serveSite } from "../support/site.ts";

const LIBRARY = import.meta.resolve("../../library/index.js");

function runOnNode(space, body) {
  const program = space.write("program.mjs", `import { crawl, InputError, open } from "${LIBRARY}";${body}`);
  const PATH = [dirname(Deno.execPath()), Deno.env.get("PATH")].join(delimiter);
  return space.spawn(["node", program], { PATH }).done;
}

Deno.test("a Node program gets its own errors back, and ends though it leaves a collection open", async () => {
  await using site = await serveSite(fan(["/a", "/b"]));
  await using space = workspace();
  const { code, stdout, stderr } = await runOnNode(
    space,
    `const options = { dir: "crawl", seeds: "${site.home}", delay: 0, workers: 1 };
    const misspelt = await crawl({ ...options, stratgy: () => 1 }).catch((error) => error);
    const fault = new RangeError("mine");
    const run = await crawl({ ...options, strategy: () => { throw fault; } });
    const thrown = await run.done.catch((error) => error);
    const collection = await open("crawl");
    process.chdir("..");
    const { state } = await collection.status();
    console.log(JSON.stringify([misspelt instanceof InputError, misspelt.field, thrown === fault, state]));`,
  );
  assert.equal(code, 0, stderr);
  assert.deepEqual(JSON.parse(stdout), [true, "stratgy", true, "interrupted"]);
});

Deno.test("the child ends when its program is killed, even while it waits for an answer", async () => {
  await using site = await serveSite(fan(["/a"]));
  await using space = workspace();
  const { code, stderr } = await runOnNode(
    space,
    `const strategy = () => process.kill(process.pid, "SIGKILL");
    await crawl({ dir: "crawl", seeds: "${site.home}", delay: 0, workers: 1, strategy });`,
  );
  assert.deepEqual([code, stderr], [137, ""]);
});

Deno.test("a missing Deno is a JobError that says what to do", async () => {
  await using space = workspace();
  // A copy, since the checkout may have the `deno` package beside it.
  for (const name of ["library", "deno.json", "package.json"]) {
    cpSync(join(ROOT, name), join(space.path, name), { recursive: true });
  }
  const program = `import { JobError, open } from "godwit";
    process.env.PATH = "";
    await open("crawl").catch((error) => console.log(error instanceof JobError, error.message));`;
  const { stdout } = await space.spawn(["node", space.write("program.js", program)], { NODE_PATH: "" }).done;
  assert.match(stdout, /^true Cannot start Deno \(ENOENT\)\. Install/);
});
