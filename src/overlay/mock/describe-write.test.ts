import { expect, it } from "vitest";
import { fieldsOf } from "../../mock/hold/body.ts";
import { requestWrite } from "../../mock/hold/write.ts";
import { describeWrite, scrubWrite } from "./describe-write.ts";

const ORIGIN = "https://shop.test";

async function cardsFor(...requests) {
  const all = await Promise.all(
    requests.map(async ([url, body]) =>
      scrubWrite({ write: requestWrite("POST", url, body), fields: await fieldsOf(body) }, ORIGIN, []),
    ),
  );
  return all.map((write) => describeWrite(write, all));
}

it("names another host, and not the page's own", async () => {
  const cards = await cardsFor([`${ORIGIN}/orders?id=7`], ["https://shop.test.example/orders"]);
  expect(cards.map(({ title }) => title)).toEqual(["POST /orders?id=7", "POST https://shop.test.example/orders"]);
});

it("shows where two long addresses or values differ", async () => {
  const padding = "long words ".repeat(40);
  const values = await cardsFor(
    ...[7, 8].map((id) => [`${ORIGIN}/a`, JSON.stringify({ text: `${padding}order ${id}` })]),
  );
  expect(values.map(({ lines }) => lines[0])).toEqual([
    expect.stringMatching("order 7"),
    expect.stringMatching("order 8"),
  ]);
  const addresses = await cardsFor(...[7, 8].map((id) => [`${ORIGIN}/a?q=${"a+".repeat(200)}&order=${id}`]));
  expect(addresses.map(({ title }) => title)).toEqual([expect.stringMatching("=7"), expect.stringMatching("=8")]);
});

it.each([
  ["order=7&pwd=fake-words"],
  [new URLSearchParams({ order: "7", "user[pin]": "fake" })],
  [new Blob(['{"order":7,"api_key":["fake"]}'], { type: "application/json" })],
  ['42["ship",{"order":7,"data":"{\\"otp\\":\\"fake\\"}"}]'],
  [new Request(ORIGIN, { method: "POST", body: new URLSearchParams({ order: "7", password: "fake" }) })],
])("shows the record and hides the secret in %o", async (body) => {
  const [{ lines }] = await cardsFor([`${ORIGIN}/a`, body]);
  expect(lines.join()).toMatch(/order: 7.*REDACTED/);
  expect(lines.join()).not.toContain("fake");
});
