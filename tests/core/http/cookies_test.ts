import assert from "node:assert/strict";
import FakeTimers from "@sinonjs/fake-timers";
import { HostCookies } from "../../../core/http/cookies.ts";

const HOME = "http://www.example.com/";

async function jarWith(lines, url = HOME) {
  const cookies = new HostCookies();
  await cookies.store(url, lines.map((line) => ["Set-Cookie", line]));
  return cookies;
}

Deno.test("a cookie comes back on any kind of host, also after a move", async () => {
  for (const host of ["example.com", "site.test", "127.0.0.1:81", "[::1]", "localhost:81", "intranet", "github.io"]) {
    const url = `http://${host}/`;
    const cookies = await jarWith(["a=caf\xc3\xa9"], url);
    assert.equal(await cookies.header(url), "a=caf\xc3\xa9", host);
    assert.equal(await new HostCookies(cookies.save()).header(url), "a=caf\xc3\xa9", host);
  }
});

Deno.test("Path, Secure and Domain are honoured", async () => {
  const cookies = await jarWith([
    "a=1; Path=/in",
    "b=2; Domain=example.com",
    "c=3; Domain=other.com",
    "d=4; Domain=com",
  ]);
  await cookies.store("https://www.example.com/", [["set-cookie", "e=5; Secure"]]);
  assert.equal(await cookies.header(HOME), "b=2");
  assert.equal(await cookies.header("https://www.example.com/in/x"), "a=1; b=2; e=5");
});

Deno.test("a server can delete its cookie, and then there is nothing to save", async () => {
  const cookies = await jarWith(["a=1", "a=; Max-Age=0"]);
  assert.equal(await cookies.header(HOME), undefined);
  assert.equal(cookies.save(), undefined);
});

Deno.test("use does not prolong Max-Age", async () => {
  const clock = FakeTimers.install({ toFake: ["Date"] });
  try {
    const cookies = await jarWith(["a=1; Max-Age=10", `b=2; Max-Age=${"9".repeat(30)}`]);
    for (const expected of ["a=1; b=2", "b=2"]) {
      clock.tick(6000);
      assert.equal(await cookies.header(HOME), expected);
    }
    assert.equal(await new HostCookies(cookies.save()).header(HOME), "b=2");
  } finally {
    clock.uninstall();
  }
});

Deno.test("past the limits, the oldest cookies go", async () => {
  for (const rest of ["1", "x".repeat(3000), `1; Comment=${"x".repeat(3000)}`]) {
    const cookies = new HostCookies();
    for (let n = 1; n <= 80; n++) await cookies.store(HOME, [["set-cookie", `c${n}=${rest}`]]);
    const header = await cookies.header(HOME);
    assert(header.includes("c80=") && !header.includes("c30=") && header.length <= 8000);
    assert(cookies.save().length < 30_000);
  }
});

Deno.test("a damaged save starts an empty jar", async () => {
  assert.equal(await new HostCookies("{oops").header(HOME), undefined);
});
