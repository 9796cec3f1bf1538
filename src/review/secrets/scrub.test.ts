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

const RANDOM = "Zk3Jq8vN1xP0aB7cD9eF2gH4iJ6kL5mQ";
const UUID = "0b6f1c2e-7a41-4d0e-9c55-3e8a2f6d9b10";
const HEX = "9f86d081884c7d659a2feaa0c55ad015";
const COMMIT = `${HEX}a3bf4f1b`;

/** In each row the secret stands between « and ». */
const expectRedacted = (scrub: typeof scrubText) => (row: string) =>
  expect(scrub(row.replace(/[«»]/g, ""))).toBe(row.replace(/«.*?»/gs, "REDACTED"));

it.each([
  "https://a.test/reset-password/«k3J9xQ2m»",
  "https://a.test/#/invite/«7fk2m9qx»?from=mail",
  "https://a.test/#!/invitations/«qwhdkzmxncbvlaksjd»/accept",
  `https://a.test/verify/«${UUID}»`,
  "https://a.test/verify-email/«482913»",
  `https://a.test/reset/MQ/«c3k2p1-${HEX}»/`,
  `https://a.test/password/reset/«${COMMIT}»?email=a`,
  `https://a.test/t/«${HEX}${HEX}»`,
  `https://a.test/s/«${RANDOM}»/edit`,
  `https://a.test/#«${RANDOM}»`,
  "https://hooks.chat.test/services/«T0AB12CD»/«B0EF34GH»/«x7Kq2mP9»",
  "https://a.test/api/webhooks/12/«x7Kq2mP9»",
  "https://a.test/api/tokens/«x7Kq2mP9»",
  "https://a.test/in?next=/reset/«k3J9xQ2m»&a=1",
  "https://a.test/in?next=«%2Freset%2Fk3J9xQ2m»&a=1",
  "https://a.test/in?next=«%252Fin%253Fpwd%253Dabc»",
  "https://a.test/in?q=«%7B%22pwd%22%3A%22abc%22%7D»",
  "https://a.test/in?user%5Bpwd%5D=«abc»&user[pin]=«1234»&code=«482913»",
  "https://a.test/sign-in?code=«pearcode31»",
  "https://a.test/#access_token=«abc»&token_type=bearer",
  "Your key is «sk_test_FAKEFAKE1234».",
  "API key: «a1b2c3d4»",
  "SSN «078-05-1120», card «4242-4242-4242-4242»",
  "«wJalrXUtnFEMI/K7MDENG/bPxRfiCYzQ3x9Lm2Vk»",
])("scrubs the address or words %s", expectRedacted(scrubUrl));

it.each([
  '{"pwd":"«two words»","auth":"«Basic dTpw»","user":"ann"}',
  '{"user":{"clientSecret":"«a\\"b»","pin":«1234»}}',
  String.raw`{"body":"{\"pwd\":\"«a b»\",\"n\":1}"}`,
  String.raw`"{\"body\":\"{\\\"otp\\\":\\\"«12»\\\"}\"}"`,
  '{"tokens":[«"a","b"»],"credentials":{«"u":{"p":1}»},"n":1}',
  "{ apiKey: '«abc»', ssn: «123456789», page: 2 }",
  "Map(1) { 'x-api-key' => '«abc»' }",
  '[["authorization","«abc»"],["accept","json"]]',
  '[{"name":"password","value":"«abc»"}]',
  "Cookie: «a=1; b=2»\nAccept: json",
  "GET /find?q=«4242+4242+4242+4242»",
  "pwd=«a%26b»&user=ann",
  "Card number: «1234»",
  "bad token «x7Kq2mP9»",
  "<password>«x7Kq2mP9»</password>",
  "sent Basic «dXNlcjpwYXNz» twice",
  '{"user":"ann","password":"«cut sho»',
  "«eyJhbGciOiJIUzI1NiJ9.eyJzd»",
  "«-----BEGIN RSA PRIVATE KEY-----\nfake\n-----END RSA PRIVATE KEY-----» refused",
  "Server=db;Password=«abc»",
  "Error at f (https://a.test/reset/«k3J9xQ2m»:12:3)",
])("scrubs the log %s", expectRedacted(scrubText));

it("takes the user and password out of a connection string", () => {
  expect(scrubText("no postgres://app:p@ss@db:5432/shop")).toBe("no postgres://db:5432/shop");
});

it.each([
  "https://a.test/orders/1234",
  `https://a.test/orders/${UUID}/items/507f1f77bcf86cd799439011`,
  `https://fix-reset-password.a.test/orders/${UUID}`,
  `https://a.test/commit/${COMMIT}`,
  "https://a.test/blog/how-to-reset-your-router-in-2024/comments",
  "https://a.test/auth/oauth2/callback?sortKey=name&code=404",
  "https://a.test/invites/1234",
  "https://a.test/assets/index-BxK3a9Zq.js",
  `https://a.test/static/${HEX}.png`,
  "at useSession (https://a.test/src/auth/useSession.ts?t=1766733895000:12:3)",
  "at https://a.test/node_modules/.vite/deps/chunk-AB12CD34.js?v=4f9a0c1d:12:3",
  "OrderHistoryTable-module__headerCell__a1B2c MuiButtonBase-root css-1x2y3z sk-fading-circle-wrapper-large",
  "src/components/orders/OrderHistory/TableHeaderCell",
  "Screenshot_2024-01-02_at_10-11-12_AM",
  "Basic information, 2021 2022 2023 2024, 0.4242424242424242, +1 415-555-0100",
  '{"author":"Ann","keyword":"fern","code":"ERR_NETWORK_CHANGED","hasToken":true,"fields":["password","email"]}',
  "TokenExpiredError: jwt expired",
])("leaves %s as it is", (text) => {
  expect([scrubText(text), scrubUrl(text)]).toEqual([text, text]);
});

it.each(["Password: at least 8 characters", "Session: Morning yoga", "span.token:nth-of-type(2)"])(
  "leaves the page's words %s as they are",
  (words) => {
    expect(scrubUrl(words)).toBe(words);
  },
);

it("finds a known number however it is grouped, and a short word only as a whole", () => {
  expect(scrubText("4829 13, 48-29-13, 1482913, test, latest", ["482913", "test"])).toBe(
    "REDACTED, REDACTED, 1482913, REDACTED, latest",
  );
});

it.each([
  "a",
  "aB",
  "a1",
  "1",
  "/",
  "//a",
  "%25",
  "\\",
  '"',
  " ",
  "[",
  "(",
  "eyJ",
  "sk-",
  "pwd ",
  "pwd [",
  'pwd "',
  "pwd:",
  "pwd>",
  "/reset/aBc",
  "-----BEGIN PRIVATE",
])("reads 100,000 characters of %j within three seconds", (piece) => {
  const started = process.cpuUsage();
  scrubText(piece.repeat(100_000 / piece.length), ["482913", "two words"]);
  scrubUrl(piece.repeat(100_000 / piece.length));
  expect(process.cpuUsage(started).user / 1000).toBeLessThan(3_000);
});
