import { expect, it } from "vitest";
import { parsePolicy } from "./policy.ts";

it.each([
  [[""], true, true],
  [["default-src *"], false, true],
  [["default-src 'none'; IMG-SRC data:; connect-src 'self'"], true, true],
  [["img-src data:, img-src 'self'"], false, true],
  [["connect-src https://*.test"], true, true],
  [["connect-src a.test/font.woff2"], true, true],
  [["connect-src https://a.test/api/ https://a.test:8443 http://a.test *.a.test"], true, false],
  [["script-src 'self'", "connect-src https://api.test"], true, false],
])("reads the policies %j", (policies, dataImages, ownFiles) => {
  const policy = parsePolicy(policies, "https://a.test");
  expect([policy.dataImages, policy.mayFetch("https://a.test/font.woff2")]).toEqual([dataImages, ownFiles]);
});
