import { expect, it } from "vitest";
import { scrubText, scrubUrl } from "./scrub.ts";

const JWT = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2lnbmF0dXJl";

it.each([
  ["https://a.test/?access_token=abc&page=2", "https://a.test/?access_token=REDACTED&page=2"],
  ["https://a.test/#/reset?apiKey=abc", "https://a.test/#/reset?apiKey=REDACTED"],
  ["https://me:pw@a.test/?X-Amz-Signature=abc", "https://a.test/?X-Amz-Signature=REDACTED"],
  ["https://a.test/?code=4f9a0c1d2e3b4a5f6c7d&state=NY", "https://a.test/?code=REDACTED&state=NY"],
  ["https://a.test/?next=%2Fin%3Ftoken%3Dabc", "https://a.test/?next=REDACTED"],
  ["https://a.test/?t=Zk3Jq8vN1xP0aB7cD9eF2gH4iJ6kL5mQ", "https://a.test/?t=REDACTED"],
  [`https://a.test/invite/${JWT}`, "https://a.test/invite/REDACTED"],
])("scrubs %s", (url, scrubbed) => {
  expect(scrubUrl(url)).toBe(scrubbed);
});

it("leaves an ordinary address as it is spelled", () => {
  const url =
    "https://a.test/@me/a%20b?author=x&keyword=a+b&zipcode=1&id=0b6f1c2e-7a41-4d0e-9c55-3e8a2f6d9b10&next=%2Fa%3Fb%3D1#c";
  expect(scrubUrl(url)).toBe(url);
});

it.each([
  ['{"password":"two words","name":"A"}', '{"password":"REDACTED","name":"A"}'],
  ["Authorization: Bearer abc.def failed", "Authorization: REDACTED failed"],
  ["GET /a?token=abc&b=1 failed", "GET /a?token=REDACTED&b=1 failed"],
  ["card 4242 4242 4242 4242 at 1766733895000", "card REDACTED at 1766733895000"],
  ["SyntaxError: Unexpected token '<'", "SyntaxError: Unexpected token '<'"],
])("scrubs the text %s", (text, scrubbed) => {
  expect(scrubText(text)).toBe(scrubbed);
});

it("takes a private value out however it is spelled", () => {
  expect(scrubText('a "b c, a \\"b c, a%20%22b%20c, a+%22b+c', ['a "b c'])).toBe(
    "REDACTED, REDACTED, REDACTED, REDACTED",
  );
});
