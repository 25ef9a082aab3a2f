import assert from "node:assert/strict";
import { Privileges } from "../../../core/politeness/privileges.ts";

Deno.test("secret headers go only to the seeds' sites, and never in the clear where the seeds used TLS", () => {
  const header = ["X-Key: secret", "Accept-Language: de"];
  const logins = { "https://www.example.org": "Basic abc" };
  const privileges = new Privileges({ header, logins }, true);
  privileges.add("https://www.example.org", "seed");
  privileges.add("https://moved.example.com", "found");
  privileges.add("https://example.net", "example");
  assert.deepEqual(privileges.publicHeaders, { "accept-language": "de" });
  assert.deepEqual(privileges.credentialsFor("www.example.org").headers, {
    "authorization": "Basic abc",
    "x-key": "secret",
  });
  assert.deepEqual(privileges.credentialsFor("docs.example.org"), { headers: { "x-key": "secret" }, httpsOnly: true });
  for (const host of ["moved.example.com", "example.net"]) assert.equal(privileges.credentialsFor(host), undefined);
});

Deno.test("only a host that the user named may be private", () => {
  const privileges = new Privileges({ header: [], logins: {} }, true);
  const untrusted = new Privileges({ header: [], logins: {} }, false);
  for (const each of [privileges, untrusted]) each.add("http://intranet:8080", "seed");
  privileges.add("http://elsewhere", "found");
  assert.deepEqual(["intranet:8080", "intranet", "elsewhere"].map((host) => privileges.isTrusted(host)), [
    true,
    false,
    false,
  ]);
  assert(!untrusted.isTrusted("intranet:8080"));
});
