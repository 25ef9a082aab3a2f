import assert from "node:assert/strict";
import { join } from "node:path";
import { selfSigned } from "../core/http/certificate.ts";
import { findNatsServer, freePort, optionalProgram, startAgent, startNats, TOKEN } from "../support/fleet.ts";
import { GODWIT, pathsOf, ROOT, testSideBySide, until, workspace } from "../support/godwit.ts";
import { fan, numbered, page, plain, serveSite } from "../support/site.ts";

const PATHS = numbered("/p", 60);
const ALL = ["/", ...PATHS].sort();
const REMOTE = ["--workers", 0, "--delay", 0];
const withNats = { ignore: !findNatsServer() };
const edgeDeno = optionalProgram(Deno.env.get("GODWIT_EDGE_DENO"), "Deno 2.5 in GODWIT_EDGE_DENO");

testSideBySide("crawls outlast the loss of an agent or a server", {
  async "a crawl through an HTTP agent survives the agent's death and its own restart"() {
    await using site = await serveSite(fan(PATHS));
    await using space = workspace({ GODWIT_TOKEN: TOKEN });
    const flags = ["--listen", `127.0.0.1:${freePort()}`, "--allow-private", "--name", "far", "--label", "eu"];
    const agent = await startAgent(space, ...flags);
    const first = space.start("crawl", site.home, "--agent", agent.url, "--workers", 0, "--delay", 0.05);
    await until(() => site.asked().length > 10);
    first.kill();
    await first.done;
    const asked = site.asked().length;
    const second = space.start("crawl");
    await until(() => site.asked().length > asked + 25);
    agent.kill();
    await agent.done;
    await startAgent(space, ...flags);
    assert.equal((await second.done).code, 0);
    assert.deepEqual(pathsOf(await space.exported()), ALL);
    assert.match(
      (await space.run("status")).stdout,
      /far \(remote, eu\): \d+ requests, .* fetched, .* shipped\n +on 127/,
    );
  },

  ...withNats.ignore ? {} : {
    async "two crawls share a NATS fleet whose agent joins late and whose server restarts empty"() {
      await using one = await serveSite(fan(PATHS));
      await using two = await serveSite(fan(PATHS));
      await using space = workspace();
      const nats = await startNats(space);
      const crawls = [one, two].map((site, index) =>
        space.start("crawl", site.home, "--nats", nats.url, "--workers", 0, "--delay", 0.05, "--dir", index)
      );
      await startAgent(space, "--nats", nats.url, "--allow-private");
      await until(() => one.asked().length > 10 && two.asked().length > 0);
      nats.kill();
      await nats.done;
      await startNats(space, { port: nats.port, store: "empty" });
      for (const [index, { done }] of crawls.entries()) {
        assert.equal((await done).code, 0);
        assert.deepEqual(pathsOf(await space.exported("--dir", index)), ALL);
      }
    },
  },
});

Deno.test("an agent needs a token, a wrong one is named at once, and private targets need the agent's own flag", async () => {
  await using site = await serveSite(fan(["/a"]));
  await using space = workspace({ GODWIT_TOKEN: TOKEN });
  const withToken = (token, ...args) => space.spawn([...GODWIT, ...args], { GODWIT_TOKEN: token }).done;
  assert.partialDeepStrictEqual(await withToken("", "agent", "--listen", "127.0.0.1:0"), { code: 2 });
  const publicOnly = await startAgent(space);
  const crawl = ["crawl", site.home, "--agent", publicOnly.url, "--allow-private", ...REMOTE];

  const refused = await withToken("wrong", ...crawl);
  assert.equal(refused.code, 1);
  assert.match(refused.stderr, /no agent is within reach.\n.*refuses the token/);
  assert.match((await space.attempt(...crawl)).stderr, /runs without --allow-private/);
  assert.deepEqual(site.hits, []);
  await space.run("crawl", "--workers", 1, "--agent", "");
  assert.deepEqual(pathsOf(await space.exported()), ["/", "/a"]);
});

Deno.test("an edge agent does the work inside each request, with models, robots rules and cookies", async (test) => {
  for (const [name, deno] of [["this Deno", Deno.execPath()], ["Deno 2.5", edgeDeno]]) {
    if (!deno) continue;
    await test.step(name, async () => {
      const home = { ...plain(page("Home", { links: [...PATHS, "/ice", "/secret"] }), "text/html") };
      home.headers["set-cookie"] = "seen=1";
      await using site = await serveSite({
        ...fan(PATHS),
        "/": home,
        "/robots.txt": plain("User-agent: *\nDisallow: /secret"),
        "/ice": page("Glaciers", { text: "Glaciers are ice. Glaciers move." }),
      });
      await using space = workspace({ GODWIT_TOKEN: TOKEN });
      const address = `127.0.0.1:${freePort()}`;
      const env = { GODWIT_ALLOW_PRIVATE: "1", DENO_SERVE_ADDRESS: `tcp:${address}` };
      const edge = space.spawn([deno, "run", "-A", "--frozen", join(ROOT, "edge.ts")], env);
      await until(() => /Listening/.test(edge.stderr) || edge.ended, 180);
      assert(!edge.ended, edge.stderr);

      await space.run(
        "crawl",
        site.home,
        "--topic",
        "glaciers",
        "--agent",
        `http://${address}`,
        ...REMOTE,
        "--max-pages",
        1e5,
      );
      assert.deepEqual(pathsOf(await space.exported()), ["/ice"]);
      assert.deepEqual(site.asked().sort(), [...ALL, "/ice"].sort());
      assert.deepEqual([site.count("/robots.txt"), site.hits.at(-1).headers.cookie], [1, "seen=1"]);
    });
  }
});

Deno.test("NATS takes a password and TLS, and says what is wrong with either", withNats, async () => {
  await using site = await serveSite(fan(["/a"]));
  await using space = workspace();
  const { key, cert } = selfSigned("localhost");
  const ca = space.write("cert.pem", cert);
  const tls = ["--tls", "--tlscert", ca, "--tlskey", space.write("key.pem", key)];
  const { port } = await startNats(space, { flags: ["-js", "--user", "me", "--pass", "hunter2", ...tls] });
  const url = (password) => `tls://me:${password}@localhost:${port}`;

  const wrong = await space.attempt("crawl", site.home, "--nats", url("hunter3"), "--nats-ca", ca, ...REMOTE);
  assert.match(wrong.stderr, /refuses the credentials/);
  assert.match(
    (await space.attempt("agent", "--nats", url("hunter2"))).stderr,
    /Cannot use tls:.*(certificate|issuer)/i,
  );
  const agent = await startAgent(space, "--nats", url("hunter2"), "--nats-ca", ca, "--allow-private");
  const right = await space.run("crawl", "--nats", url("hunter2"));
  assert.equal((await space.status()).pages, 2);
  assert.doesNotMatch(wrong.stderr + right.stderr + agent.stderr, /hunter/);
});

Deno.test("a remote agent gives a large page the same record as a local one, and fails one too deep alone", async () => {
  const text = numbered("Glaciers move by ", 20_000).join(". ");
  const deep = `<title>Deep</title>${"<div>".repeat(60_000)}`;
  await using site = await serveSite({
    "/": page("Glaciers", { text, links: ["/deep", "/a"] }),
    "/deep": deep,
    "/a": [],
  });
  await using space = workspace({ GODWIT_TOKEN: TOKEN });
  const agent = await startAgent(space, "--allow-private");
  const crawl = [site.home, "--topic", "glaciers", "--keep", "all"];
  await space.run("crawl", ...crawl, "--agent", agent.url, ...REMOTE);
  await space.crawl(...crawl, "--dir", "local");
  const records = async (...flags) =>
    (await space.exported(...flags)).map(({ url, title, text, topics }) => ({ url, title, text, topics }));
  const remote = await records();
  assert.deepEqual(remote, await records("--dir", "local"));
  assert.deepEqual([remote.length, remote[0].topics], [2, ["glaciers"]]);
  assert.deepEqual((await space.exported("--what", "failures")).map(({ reason }) => reason), ["too-nested"]);
});
