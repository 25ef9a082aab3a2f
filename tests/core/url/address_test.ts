import assert from "node:assert/strict";
import { isPublicAddress } from "../../../core/url/address.ts";

const words = (text) => text.trim().split(/\s+/);

Deno.test("special-purpose addresses are not public, also when embedded in IPv6", () => {
  const addresses = words(`
    0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 127.9.9.9 169.254.1.1 172.16.0.1 172.31.255.255 192.0.0.8 192.0.2.1 192.168.1.1
    198.18.0.1 198.51.100.1 203.0.113.1 224.0.0.1 240.0.0.1 255.255.255.255
    :: ::1 ::7f00:1 fc00::1 fd12::1 fe80::1 fe80::1%eth0 fec0::1 ff02::1 100::1 2001::1 2001:db8::1
    ::ffff:10.0.0.1 ::ffff:7f00:1 ::ffff:0:a00:1 64:ff9b::a00:1 64:ff9b:1::1 2002:c0a8:101::1 nonsense`);
  assert.deepEqual(addresses.filter(isPublicAddress), []);
});

Deno.test("other addresses are public, also behind NAT64", () => {
  const addresses = words("93.184.216.34 172.32.0.1 100.128.0.1 2606:2800::1 ::ffff:5db8:d822 64:ff9b::5db8:d822");
  assert.deepEqual(addresses.filter(isPublicAddress), addresses);
});
