import assert from "node:assert/strict";
import { HostAccess } from "../../../core/politeness/host_access.ts";

Deno.test("secret headers go only to the seeds' sites, and never in the clear where the seeds used TLS", () => {
  const header = ["X-Key: secret", "Accept-Language: de"];
  const logins = { "https://www.example.org": "Basic abc" };
  const hostAccess = new HostAccess({ header, logins }, true);
  hostAccess.add("https://www.example.org", "seed");
  hostAccess.add("https://moved.example.com", "found");
  hostAccess.add("https://example.net", "example");
  assert.deepEqual(hostAccess.publicHeaders, { "accept-language": "de" });
  assert.deepEqual(hostAccess.credentialsFor("www.example.org").headers, {
    "authorization": "Basic abc",
    "x-key": "secret",
  });
  assert.deepEqual(hostAccess.credentialsFor("docs.example.org"), { headers: { "x-key": "secret" }, httpsOnly: true });
  for (const host of ["moved.example.com", "example.net"]) assert.equal(hostAccess.credentialsFor(host), undefined);
});

Deno.test("only a host that the user named may be private", () => {
  const hostAccess = new HostAccess({ header: [], logins: {} }, true);
  const untrusted = new HostAccess({ header: [], logins: {} }, false);
  for (const each of [hostAccess, untrusted]) each.add("http://intranet:8080", "seed");
  hostAccess.add("http://elsewhere", "found");
  assert.deepEqual(["intranet:8080", "intranet", "elsewhere"].map((host) => hostAccess.isTrusted(host)), [
    true,
    false,
    false,
  ]);
  assert(!untrusted.isTrusted("intranet:8080"));
});
