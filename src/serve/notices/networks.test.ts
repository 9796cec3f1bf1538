import { expect, it } from "vitest";
import { whyLiteralRefused, whyRefused } from "./networks.ts";
import { retryAfterMs } from "./post.ts";

const NAME = "hooks.example.com";

it.each(["93.184.215.14", "172.32.0.1", "2606:2800:21f::1", "64:ff9b::5db8:d70e"])("calls the public %s", (address) => {
  expect(whyRefused(NAME, address, false)).toBeUndefined();
});

it.each(["10.1.2.3", "172.31.0.1", "192.168.0.1", "100.64.0.1", "fd12::1", "::ffff:10.0.0.1", "127.0.0.1", "::1"])(
  "follows a name to the private %s only where that is allowed",
  (address) => {
    expect(whyRefused(NAME, address, false)).toContain("MAPLE_NOTIFY_PRIVATE");
    expect(whyRefused(NAME, address, true)).toBeUndefined();
  },
);

it.each(["169.254.1.1", "::ffff:169.254.1.1", "64:ff9b::a9fe:101", "fe80::1", "0.0.0.0", "::", "224.0.0.1"])(
  "never calls %s",
  (address) => expect(whyRefused(NAME, address, true)).toContain("link-local or reserved"),
);

it("takes a name of this machine for nothing else, so that plain http stays on it", () => {
  expect(whyRefused("localhost", "::1", false)).toBeUndefined();
  expect(whyRefused("hooks.localhost", "93.184.215.14", true)).toContain("this machine");
});

it.each(["https://0xa000001/", "https://167772161/", "https://10.1/", "https://[::ffff:a00:1]/"])(
  "sees through the spelling of %s",
  (url) => expect(whyLiteralRefused(new URL(url), false)).toContain("private"),
);

it("reads Retry-After as seconds or a date, up to a day", () => {
  const nowMs = Date.parse("2026-03-01T12:00:00Z");
  const headers = ["30", "Sun, 01 Mar 2026 12:02:00 GMT", "999999999", "soon", "0", undefined];
  expect(headers.map((header) => retryAfterMs(header, nowMs))).toEqual([
    30_000,
    120_000,
    86_400_000,
    undefined,
    undefined,
    undefined,
  ]);
});
