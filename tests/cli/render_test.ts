// Crawls with a real browser.
import assert from "node:assert/strict";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { serve, TOKEN } from "../server/serving.ts";
import { BROWSER, ignore, json, script, shell } from "../support/browser.ts";
import { FAST, GODWIT, pathsOf, until, workspace } from "../support/godwit.ts";
import { notice, numbered, page, PASSWORD_FORM, plain, redirect, serveSite } from "../support/site.ts";

const AUTO = ["--render", "auto"];
const byPath = (records, site) => Object.fromEntries(records.map((it) => [it.url.slice(site.origin.length), it]));
const browserFolders = (space) => readdirSync(space.path).filter((name) => name.startsWith("godwit-browser-"));

/** What a visitor would see: each page must come to say "Arrived". */
const LATE = {
  "/timer": shell(`app.textContent = "Chargement…"; setTimeout(() => show("Arrived"), 12000)`),
  "/beside": shell(`show("Soon"); setTimeout(() => show("Arrived"), 4000)`),
  "/frames": shell(
    `requestAnimationFrame(() => requestAnimationFrame(() => requestIdleCallback(() => show("Arrived"))))`,
  ),
  "/picture": shell(`navigator.serviceWorker.register("/worker.js").catch(() => {});
    Object.assign(new Image(), { onload: () => show("Arrived"), src: "/photo.png" })`),
  "/module": shell(`import("/late.js").then((module) => show(module.words))`),
  "/worker": shell(`new Worker("/worker.js").onmessage = ({ data }) => show(data)`),
  "/post": shell(`get("/query", { method: "POST", body: "Arrived" }).then(show)`),
  "/moved-data": shell(`get("/old-data").then(show)`),
  "/polls": shell(`show("Arrived"); setInterval(() => get("/data?at=" + Date.now()), 50); new EventSource("/events");
    (function spin() { app.dataset.turn = performance.now(); requestAnimationFrame(spin); })()`),
  "/chained": shell(`show("Arrived"); (async () => { for (let n = 0;; n++) await get("/data?n=" + n); })()`),
  "/closed": shell(`app.attachShadow({ mode: "closed" }).innerHTML = article("<slot></slot>"); app.append("Arrived")`),
  "/framed": shell(`app.innerHTML = '<iframe src="/parts/inner"></iframe>'`),
  "/sandboxed": shell(`app.innerHTML = '<iframe sandbox="allow-scripts" src="/parts/inner"></iframe>'`),
  "/lazy": shell(`app.innerHTML = '<p style="height:3000px"></p><div id="part">.</div><p style="height:3000px"></p>';
    new IntersectionObserver(([it]) => it.isIntersecting && (part.innerHTML = article("Arrived"))).observe(part)`),
  "/styled": shell(`show('Arrived <span class="off">Unseen</span>')`, "<style>.off { display: none }</style>"),
  "/stays": shell(`show("Arrived"); history.back(); setTimeout(() => location.href = "/elsewhere", 4000)`),
  "/reloads": shell(`show("Arrived"); onload = () => location.reload()`),
  "/cookie": {
    headers: { "content-type": "text/html", "set-cookie": ["token=Arr", "secret=1; HttpOnly"] },
    body: shell(`const seen = document.cookie; document.cookie = "own=ived";
      get("/cookies").then((sent) => show(seen.includes("secret") ? "" : sent))`),
  },
  "/legacy": plain(
    Uint8Array.from(shell(`show("Arrived caf\xe9")`), (character) => character.charCodeAt(0)),
    "text/html; charset=iso-8859-1",
  ),
};

const listOf = (name) =>
  `let count = 0; async function more() { const href = await get("/item?list=${name}&n=" + ++count);
    list.insertAdjacentHTML("beforeend", '<p style="height:1200px"><a href="' + href + '">An item of the list</a></p>') }`;

Deno.test("rendering reads what a visitor would see", { ignore }, async (t) => {
  await using space = workspace();
  const list = (name, source, markup = "") =>
    shell(`${listOf(name)} more(); ${source}`, `<div id="list" style="height:400px;overflow:auto"></div>${markup}`);
  const lists = {
    "/endless": list("endless", "button.onclick = more", '<button id="button">Weitere Beiträge laden</button>'),
    "/box": list("box", 'list.addEventListener("scroll", () => count < 4 && more())'),
    "/replaced": list(
      "replaced",
      'button.onclick = () => count < 4 && (list.innerHTML = "", more())',
      '<a href="#" id="button">もっと見る</a>',
    ),
    "/forms": list(
      "forms",
      'for (const it of document.querySelectorAll("button")) it.onclick = () => fetch("/pressed")',
      '<form id="f"><button type="button">Load more</button></form><button form="f">Show more</button><button>Buy</button>',
    ),
  };
  await using site = await serveSite({
    ...LATE,
    ...lists,
    "/": page("Home", { links: [...Object.keys({ ...LATE, ...lists }), "/app#/tides", "/old", "/private", "/socket"] }),
    "/late.js": script('export const words = "Arrived"'),
    "/worker.js": script('fetch("/data").then((it) => it.json()).then((words) => postMessage(words))'),
    "/query": async ({ request }) => json((await request.toArray()).join("")),
    "/old-data": redirect("/data"),
    "/parts/inner": shell(`setTimeout(() => show("Arrived", ["next"]))`),
    "/cookies": ({ headers: { cookie } }) => json(/token=(\w+)/.exec(cookie)[1] + /own=(\w+)/.exec(cookie)[1]),
    "/app": shell(
      `window.$docsify = {}; show("At " + location.hash + ".", ["#/", "#/fares?id=prices", "#/fares#top", "#top"])`,
    ),
    "/socket": shell('app.textContent = "Loading…"; new WebSocket("ws://" + location.host).onmessage = show'),
    "/old": shell('location.replace("/app#!/moved")'),
    "/private": shell(`history.replaceState(0, "", "/login"); app.innerHTML = '<h1>Sign in</h1>${PASSWORD_FORM}'`),
    "*": ({ path }) => {
      const [, list, n] = /^\/item\?list=(\w+)&n=(\d+)/.exec(path) ?? [];
      return list ? json(`/items/${list}/${n}`) : path.startsWith("/data") ? json("Arrived") : { status: 404 };
    },
  });
  await space.crawl(site.home, ...AUTO, "--exclude", "/items/*", "--timeout", "60");
  const pages = byPath(await space.exported(), site);
  const links = await space.exported("--what", "links");
  const linked = (prefix) => pathsOf(links.map(({ to }) => ({ url: to }))).filter((path) => path.startsWith(prefix));

  for (const path of Object.keys(LATE)) {
    await t.step(path, () => assert(pages[path]?.rendered && pages[path].text.includes("Arrived"), pages[path]?.text));
  }
  await t.step("styles, encodings and frames are respected", () => {
    assert.doesNotMatch(pages["/styled"].text, /Unseen/);
    assert.match(pages["/legacy"].text, /café/);
    assert.deepEqual(linked("/parts/next"), ["/parts/next", "/parts/next"]);
    assert.equal(pages["/"].rendered, false);
  });
  await t.step("lists grow within bounds, and no form is touched", () => {
    assert.equal(linked("/items/endless").length, 31);
    assert.deepEqual(linked("/items/box"), numbered("/items/box/", 4));
    assert.deepEqual(linked("/items/replaced"), numbered("/items/replaced/", 4));
    assert.equal(site.count("/pressed") + site.count("/events") + site.count("/elsewhere"), 0);
  });
  await t.step("routes are pages", () => {
    const routes = Object.keys(pages).filter((path) => path.startsWith("/app")).sort();
    assert.deepEqual(routes, ["/app", "/app#!/moved", "/app#/fares", "/app#/tides"]);
    for (const path of routes) assert(pages[path].text.includes(`At ${path.slice("/app".length)}.`), path);
  });
  await t.step("a router's way to a login page is a failure, and so is a page that never loads", async () => {
    const failures = byPath(await space.exported("--what", "failures"), site);
    assert.deepEqual([failures["/private"].reason, failures["/socket"].reason], ["login", "browser"]);
  });
});

Deno.test("the browser reaches only what the agent fetches for it", { ignore }, async () => {
  await using space = workspace();
  await using other = await serveSite({ "*": json("private") });
  const udp = createSocket("udp4");
  let datagrams = 0;
  await once(udp.on("message", () => datagrams++).bind(0, "127.0.0.1"), "listening");
  const to = other.origin;
  await using site = await serveSite({
    "/robots.txt": plain("User-agent: *\nDisallow: /secret"),
    "/hop": redirect(`${to}/redirected`),
    "/worker.js": script(`fetch("${to}/from-worker"); fetch("/secret/worker"); postMessage(1)`),
    "/data": json("Arrived"),
    "/challenge": notice("Just a moment", "", '<script>window._cf_chl_opt = {}; fetch("/solved")</script>'),
    "/blocked": '<!doctype html><div id="app"></div><script src="/secret.js"></script>',
    "/": shell(
      `for (const url of ["/secret", "/hop", "${to}/fetch", "/logout", "/photo.png"]) fetch(url).catch(() => {});
      fetch("/record", { method: "DELETE" }).catch(() => {});
      navigator.sendBeacon("/beacon"); new WebSocket("ws://${other.host}/"); new WebSocket("ws://" + location.host + "/ws");
      const peer = new RTCPeerConnection({ iceServers: [{ urls: "stun:127.0.0.1:${udp.address().port}" }] });
      peer.createDataChannel("a"); peer.setLocalDescription();
      new Worker("/worker.js").onmessage = () => get("/data").then((words) => show(words, ["/challenge", "/blocked"]));`,
      `<link rel="prefetch" href="/secret/prefetch"><link rel="preconnect" href="${to}"><img src="/picture">
      <script type="speculationrules">{"prefetch":[{"urls":["/secret/rule","${to}/rule"]}]}</script>`,
    ),
  });
  await space.crawl(site.home, "--render", "always", "--header", "X-Key: 1", "--user-agent", "Tern/1");
  udp.close();
  assert.match((await space.exported())[0].text, /Arrived/);
  assert.deepEqual(site.asked().sort(), ["/", "/blocked", "/challenge", "/data", "/hop", "/worker.js"]);
  assert(site.hits.every(({ headers }) => headers["x-key"] === "1" && headers["user-agent"] === "Tern/1"));
  assert.deepEqual([other.hits, datagrams], [[], 0]);
  const failures = byPath(await space.exported("--what", "failures"), site);
  assert.equal(failures["/challenge"].reason, "challenge");
  assert.match(failures["/blocked"].detail, /secret\.js: forbidden by robots/);
});

Deno.test("a page's requests keep the delay, and other sites get no headers of the user's", { ignore }, async () => {
  await using space = workspace();
  await using cdn = await serveSite({
    "/robots.txt": plain("User-agent: *\nDisallow: /no.js"),
    "/lib.js": script('var words = "Arrived"'),
  });
  const body = shell(
    'Promise.all([1, 2, 3].map((n) => get("/data"))).then(() => show(words, ["/second"]))',
    `<script src="${cdn.origin}/lib.js"></script><script src="${cdn.origin}/no.js"></script>`,
  );
  await using site = await serveSite({ "/": body, "/second": body, "/data": json(1) });
  await space.crawl(site.home, ...AUTO, "--allow-private", "--header", "Cookie: id=1", "--delay", "150ms");
  assert.deepEqual((await space.exported()).map(({ text }) => text.includes("Arrived")), [true, true]);
  assert.deepEqual(cdn.hits.map(({ path, headers }) => [path, headers.cookie]), [
    ["/robots.txt", undefined],
    ["/lib.js", undefined],
  ]);
  const times = site.hits.filter(({ path }) => path === "/data").map(({ at }) => at);
  assert(times[2] - times[0] > 150, "three requests came within one delay");
});

Deno.test("a page that spins or eats memory costs only itself", { ignore }, async () => {
  await using space = workspace();
  const good = numbered("/good/", 6);
  await using site = await serveSite({
    "/": ["/leaves", ...good, "/buffers", "/spin", "/heap"],
    "/leaves": shell('show("Arrived"); onpagehide = () => { for (;;); }'),
    "/spin": shell("for (;;);"),
    "/heap": shell("for (const all = [];;) all.push(Array(1e6).fill(0.5));"),
    "/buffers": shell("for (const all = [];;) all.length < 30 && all.push(new Uint8Array(5e7).fill(1));"),
    ...Object.fromEntries(good.map((path) => [path, shell('show("Arrived")')])),
  });
  await space.crawl(site.home, ...AUTO, "--timeout", "12", "--retries", "0");
  assert.deepEqual(pathsOf(await space.exported()), ["/", ...good, "/leaves"]);
  const failures = byPath(await space.exported("--what", "failures"), site);
  assert.deepEqual([failures["/spin"].reason, failures["/heap"].reason], ["timeout", "browser"]);
  if (Deno.build.os === "linux") assert.equal(failures["/buffers"].reason, "browser");
});

Deno.test("shells are counted, read on resuming at no cost, and watched by what they show", { ignore }, async () => {
  await using space = workspace();
  const body = shell('get("/data").then((words) => show(words, ["/second"]))');
  const cached = ({ headers }) =>
    headers["if-none-match"] ? { status: 304 } : { headers: { "content-type": "text/html", etag: '"1"' }, body };
  await using site = await serveSite({ "*": cached, "/data": json("A ticket costs 12 euros.") });
  const { stderr } = await space.crawl(site.home, "--max-pages", "1");
  assert.match(stderr, /Shells +1 page.*\n[^]*crawl --render auto/);
  assert.match((await space.run("inspect", site.home)).stdout, /--render auto/);
  assert.match((await space.run("inspect", site.home, ...AUTO)).stdout, /12 euros/);

  await space.crawl(...AUTO);
  const { shells, rendered, requested, queued, revisits } = await space.status();
  assert.deepEqual([shells, rendered, requested, queued, revisits], [0, 1, 1, 1, 0]);

  const recrawl = async (data, ...flags) => {
    site.routes["/data"] = data;
    await space.attempt("recrawl", "--all", "--retries", "0", ...flags);
    return [(await space.exported("--what", "changes")).length, /\d+ euros/.exec((await space.exported())[0].text)[0]];
  };
  assert.deepEqual(await recrawl({ status: 500 }), [0, "12 euros"]);
  assert.deepEqual(await recrawl(json("A ticket costs 19 euros.")), [1, "19 euros"]);
  assert.deepEqual(await recrawl(json(""), "--render", "never"), [1, "19 euros"]);
});

Deno.test("a host that needs rendering goes to the agent that has a browser", { ignore }, async () => {
  await using space = workspace({ GODWIT_TOKEN: "a-token-that-is-long-enough" });
  await using site = await serveSite({ "/": shell('show("Arrived", ["/second"])'), "/second": shell('show("Too")') });
  const flags = [["--no-render"], ["--browser", "/bin/false"], ["--browser", BROWSER]];
  const agents = flags.map((more, index) =>
    space.start("agent", "--listen", "127.0.0.1:0", "--allow-private", "--name", `agent${index}`, ...more)
  );
  await until(() => agents.every(({ stderr }) => /http:\S+\d/.test(stderr)));
  const urls = agents.flatMap(({ stderr }) => ["--agent", /http:\S+\d/.exec(stderr)[0]]);
  await space.run("crawl", site.home, ...AUTO, "--delay", "0", "--workers", "0", ...urls);
  assert.deepEqual((await space.exported()).map(({ rendered }) => rendered), [true, true]);
  assert.equal((await space.status()).requested, 2);
});

Deno.test(
  "no browser outlives a crawl, even a killed one",
  { ignore: ignore || Deno.build.os !== "linux" },
  async () => {
    await using space = workspace();
    await using site = await serveSite({ "/": shell('fetch("/started"); setTimeout(() => { for (;;); }, 50)') });
    const running = () =>
      readdirSync("/proc").filter((pid) => {
        try {
          return Deno.readTextFileSync(`/proc/${pid}/cmdline`).includes(join(space.path, "godwit-browser-"));
        } catch {
          return false;
        }
      });
    for (const signal of ["SIGKILL", "SIGINT"]) {
      site.hits.length = 0;
      const job = space.spawn([...GODWIT, "crawl", site.home, ...FAST, ...AUTO], { TMPDIR: space.path });
      await until(() => site.count("/started"));
      assert(running().length && browserFolders(space).length);
      job.kill(signal);
      await job.done;
      await until(() => !running().length && !browserFolders(space).length);
    }
  },
);

Deno.test("a browser that is missing or does not start is named, and plain pages start none", async () => {
  await using space = workspace();
  await using site = await serveSite({
    "/": page("Home", { head: '<script src="/a.js"></script>' }),
    "/app": shell(""),
  });
  const missing = await space.attempt("crawl", site.home, ...AUTO, "--browser", "./nothing");
  assert.match(missing.stderr, /--browser: .*nothing is not a program/);
  if (Deno.build.os !== "linux") return;
  const none = await space.spawn([...GODWIT, "crawl", site.home, ...AUTO], { PATH: space.path }).done;
  assert.match(none.stderr, /none was found.*apt install chromium/);
  assert.deepEqual([missing.code, none.code, site.hits, readdirSync(space.path)], [2, 1, [], []]);

  await space.crawl(site.home, ...AUTO, "--browser", "/bin/false");
  const broken = await space.attempt("crawl", `${site.origin}/app`);
  assert.equal(broken.code, 1);
  assert.match(broken.stderr, /^error: The browser \/bin\/false did not start/m);
});

Deno.test("through a proxy, a page's own site gets its headers and gives its frames", { ignore }, async () => {
  await using space = workspace();
  const frames = '<iframe src="http://parts.shop.test/"></iframe><iframe src="http://other.test/frame"></iframe>';
  await using proxy = await serveSite({
    "http://www.shop.test/": shell('get("http://other.test/data").then(show)', `<main>${frames}</main>`),
    "http://parts.shop.test/": shell('setTimeout(() => get("/data").then(show), 2000)'),
    "http://parts.shop.test/data": json("From the frame"),
    "http://other.test/data": json("Arrived", { "access-control-allow-origin": "*" }),
  });
  const flags = ["--proxy", proxy.origin, "--header", "X-Key: 1", "--allow-private", "--max-depth", "0"];
  await space.crawl("http://tern:secret@www.shop.test/", "--render", "always", ...flags);
  assert.match((await space.exported())[0].text, /From the frame/);
  const sent = proxy.hits.filter(({ path }) => !/robots\.txt$|tdmrep\.json$/.test(path))
    .map(({ path, headers }) => [path, "x-key" in headers, "authorization" in headers]);
  assert.deepEqual(sent.sort(), [
    ["http://other.test/data", false, false],
    ["http://parts.shop.test/", true, false],
    ["http://parts.shop.test/data", true, false],
    ["http://www.shop.test/", true, true],
  ]);
});

Deno.test("the API renders the shells of a crawl that is resumed so", { ignore }, async () => {
  await using space = workspace({ GODWIT_TOKEN: TOKEN });
  await using site = await serveSite({ "/": shell('show("Arrived")') });
  const server = await serve(space);
  const { id, status } = await server.crawl({ seeds: [site.home] });
  assert.equal(status.shells, 1);
  await server.post(`/${id}/resume`, { render: "auto" });
  const { options, status: { shells, rendered } } = await server.ended(id);
  assert.deepEqual([options.render, shells, rendered], ["auto", 0, 1]);
});
