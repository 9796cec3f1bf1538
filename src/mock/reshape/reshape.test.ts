import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { realSegment } from "./ids.ts";
import { repageHeaders } from "./paging-headers.ts";
import { reshape } from "./reshape.ts";

const order = (id, more = {}) => ({
  id,
  customer: `Customer number ${id}`,
  email: "orders@shop.test",
  status: "Paid",
  channel: id % 2 ? "Web" : "Shop",
  payment: "credit_card",
  placedAt: "2026-03-01T10:00:00Z",
  total: 12.5,
  price: "12.50",
  avatarUrl: "/people/1.png",
  note: "Leave at the door",
  tags: [{ id: 1, name: "gift" }],
  ...more,
});
const orders = [order(1), order(2, { note: null }), order(3), order(4)];
const shaped = (value, shape) => reshape(value, shape).value;

describe("totals and paging", () => {
  it.each([
    [
      { data: orders, meta: { total: 30, page: 2, pageSize: 4, pageCount: 8 } },
      { data: [], meta: { total: 0, page: 1, pageSize: 4, pageCount: 1 } },
    ],
    [
      { count: 30, next: "/orders?page=2", previous: null, results: orders },
      { count: 0, next: null, previous: null, results: [] },
    ],
    [
      { object: "list", has_more: true, data: orders },
      { object: "list", has_more: false, data: [] },
    ],
    [
      { content: orders, totalElements: 30, numberOfElements: 4, last: false, empty: false, sort: [{ by: "id" }] },
      { content: [], totalElements: 0, numberOfElements: 0, last: true, empty: true, sort: [{ by: "id" }] },
    ],
    [
      {
        shop: {
          id: 1,
          orders: { totalCount: 9, edges: [{ node: order(1) }], pageInfo: { hasNextPage: true, endCursor: "a" } },
        },
      },
      { shop: { id: 1, orders: { totalCount: 0, edges: [], pageInfo: { hasNextPage: false, endCursor: null } } } },
    ],
    [
      { data: { items: orders }, pagination: { total: "30", nextCursor: "a" } },
      { data: { items: [] }, pagination: { total: "0", nextCursor: null } },
    ],
    [
      { id: 7, total: 50, lineCount: 4, lines: orders, languages: ["en"] },
      { id: 7, total: 50, lineCount: 0, lines: [], languages: ["en"] },
    ],
    [
      { total: 40, items: [{ price: 20, quantity: 2 }] },
      { total: 40, items: [] },
    ],
  ])("follow an emptied list (%#)", (real, empty) => {
    expect(shaped(real, "empty")).toEqual(empty);
  });

  it("count one", () => {
    expect(shaped({ items: orders, total: 30, hasMore: true }, "one")).toEqual({
      items: [orders[0]],
      total: 1,
      hasMore: false,
    });
  });

  it("keep the real number of pages when the list grows", () => {
    const { data, meta } = shaped({ data: orders, meta: { total: 30, page: 2, pageSize: 4, pageCount: 8 } }, "many");
    expect(data).toHaveLength(100);
    expect(meta).toEqual({ total: 800, page: 2, pageSize: 100, pageCount: 8 });
    expect(shaped({ items: orders, total: 4 }, "many").total).toBe(100);
  });

  it("follow in headers too", () => {
    const headers = new Headers({ "x-total-count": "30", "content-range": "orders 0-3/30", link: '<a>; rel="next"' });
    repageHeaders(headers, reshape(orders, "one").list);
    expect(Object.fromEntries(headers)).toEqual({ "x-total-count": "1", "content-range": "orders 0-0/1" });
  });
});

it.each([
  ["numbers", [1, 2], /^\d+$/],
  ["digits", ["007", "008"], /^\d+$/],
  [
    "UUIDs",
    ["a", "b"].map((end) => `0b6f1c2e-7a41-4d0e-9c55-3e8a2f6d9b1${end}`),
    /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/,
  ],
  ["ULIDs", ["01ARZ3NDEKTSV4RRFFQ69G5FAV", "01ARZ3NDEKTSV4RRFFQ69G5FAW"], /^[\dA-HJKMNP-TV-Z]{26}$/],
  ["slugs", ["fern", "fern-2"], /^[a-z\d-]+$/],
])("gives copies distinct ids that are still %s", (_, real, form) => {
  const ids = shaped(
    real.map((id) => ({ id })),
    "many",
  ).map(({ id }) => id);
  expect(new Set(ids).size).toBe(100);
  expect(ids.filter((id) => typeof id !== typeof real[0] || !form.test(id))).toEqual([]);
});

describe("many", () => {
  const product = (at) => ({
    id: at ? 100_001 : 1,
    slug: `fern-${at}`,
    email: `grower${at}@shop.test`,
    code: ["EUR", "EUS"][at],
    couponCode: `SAVE${at}`,
    phone: `+1 555 010${at}`,
    name: ["Fern", "Moss"][at],
    url: `https://shop.test/${at}.png`,
    day: `2026-03-0${2 - at}`,
    seenAt: 1_770_000_000 + at,
    rank: at + 1,
    status: ["paid", "open"][at],
    delivery: ["post", "courier"][at],
    currencyCode: ["USD", "GBP"][at],
    growerId: at + 7,
    rating: at + 4,
    price: `1${at}.50`,
    shop: "Ferns and more",
  });
  const aliases = new Map();
  const many = reshape([product(0), product(1)], "many", aliases).value;
  const distinct = (key) => new Set(many.map((item) => item[key])).size;

  it("keeps unique whatever may be a key, in the form that it had", () => {
    const keys = Object.keys(product(0));
    const kept = ["status", "delivery", "currencyCode", "growerId", "rating", "price", "shop"];
    expect(keys.filter((key) => distinct(key) < 100)).toEqual(kept);
    expect(kept.map(distinct)).toEqual([2, 2, 2, 2, 2, 2, 1]);
    expect(many[2]).toMatchObject({
      email: "grower0.copy1@shop.test",
      code: "EUT",
      phone: "+1 555 0102",
      name: "Fern (2)",
      url: "https://shop.test/0.png#copy1",
      day: "2026-02-28",
      rank: 3,
    });
    expect(new Set(shaped({ items: ["Fern", "Moss"] }, "many").items).size).toBe(100);
  });

  it("leads from a copy's key to its original, and leaves other numbers in a path alone", () => {
    const segments = [many[2].slug, encodeURIComponent(many[2].email), `${many[2].rank}`, "100%"];
    expect(segments.map((each) => realSegment(each, aliases))).toEqual(["fern-0", "grower0%40shop.test", "3", "100%"]);
  });
});

it("makes only free text long", () => {
  const [first] = shaped(orders, "long");
  const changed = Object.keys(first).filter((key) => JSON.stringify(first[key]) !== JSON.stringify(orders[0][key]));
  expect(changed).toEqual(["customer", "email", "note", "tags"]);
  expect(first.customer).toMatch(/^Customer number 1 \S{40,} .{60,}/);
  expect(first.email).toMatch(/^[\w.]{50,}@shop\.test$/);
});

it("makes sparse what looks optional, with null only where the answer has one", () => {
  expect(shaped(orders, "sparse")[0]).toEqual(order(1, { email: "", avatarUrl: "", note: null, tags: [] }));
});

it("mixes ordinary, long and sparse items", () => {
  const { items, total } = shaped({ items: [order(1)], total: 1 }, "mixed");
  expect([items.length, total]).toEqual([6, 6]);
  expect(items.slice(0, 3).map(({ note }) => Math.sign(note.length - 17))).toEqual([0, 1, -1]);
});

it.each([
  [{ name: "Shop" }, "empty", "has no list"],
  [{ items: [] }, "many", "no item to copy"],
  [{ total: 3 }, "long", "no free text"],
  [[{ id: 1 }], "sparse", "nothing that looks optional"],
])("leaves %j as it is for %s, and says why", (value, shape, why) => {
  expect(reshape(value, shape)).toEqual({ value, note: expect.stringContaining(why) });
});

it("keeps the types of any answer, gives the same result each time, and leaves the answer alone", () => {
  const key = fc.constantFrom("id", "data", "items", "meta", "total", "name", "page", "next", "node", "__proto__", "(");
  const { value: answers } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.oneof(fc.nat(), fc.lorem(), fc.string(), fc.boolean(), fc.constant(null)),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(key, tie("value"), { maxKeys: 5 }),
    ),
  }));
  function expectTypesKept(real, made) {
    if (made === null) return;
    expect([typeof made, Array.isArray(made)]).toEqual([typeof real, Array.isArray(real)]);
    if (Array.isArray(made)) made.slice(0, 7).map((item, at) => expectTypesKept(real[at % real.length], item));
    else if (typeof made === "object") {
      expect(Object.keys(made)).toEqual(Object.keys(real));
      for (const name of Object.keys(made)) expectTypesKept(real[name], made[name]);
    }
  }
  const shapes = fc.constantFrom("empty", "one", "many", "long", "sparse", "mixed");
  const property = fc.property(answers.map(JSON.stringify), shapes, (json, shape) => {
    const real = JSON.parse(json);
    const made = shaped(real, shape);
    expect(JSON.stringify(shaped(real, shape))).toBe(JSON.stringify(made));
    expect(JSON.stringify(real)).toBe(json);
    expectTypesKept(real, made);
  });
  fc.assert(property, { seed: 7, numRuns: 600 });
});
