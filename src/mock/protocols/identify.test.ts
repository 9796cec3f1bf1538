import { expect, it } from "vitest";
import { identify } from "./identify.ts";

const callsOf = (line, body?) => {
  const [method, path] = line.split(" ");
  const { calls = [] } = identify(method, `https://shop.test${path}`, JSON.stringify(body)) ?? {};
  return calls.map(({ key, writes }) => key + (writes ? " writes" : ""));
};

it.each([
  ["GET /api/orders/42?page=2", ["rest:GET /api/orders/:id"]],
  [
    "GET /v2/0b6f1c2e-7a41-4d0e-9c55-3e8a2f6d9b10/01ARZ3NDEKTSV4RRFFQ69G5FAV/507f1f77bcf86cd799439011/feed",
    ["rest:GET /v2/:id/:id/:id/feed"],
  ],
  ["DELETE /api/orders/1", ["rest:DELETE /api/orders/:id writes"]],
  ["GET /api/search?query=ferns", ["rest:GET /api/search"]],
  ["GET /api/trpc/order.list,me?batch=1&input={}", ["trpc:order.list", "trpc:me"]],
  ["GET /rpc/order.list?input={}", ["trpc:order.list"]],
  ["POST /trpc/order.add", ["trpc:order.add writes"]],
  ["GET /graphql?operationName=Orders&extensions={}", ["graphql:Orders"]],
  ["POST /@ada/follow", ["rest:POST /@ada/follow writes"]],
  ["POST /__nextjs_original-stack-frames", []],
])("names the calls in %s", (line, calls) => {
  expect(callsOf(line)).toEqual(calls);
});

it.each([
  [{ query: "query Orders($a: A = {b: 1}) { orders { id } }" }, ["graphql:Orders"]],
  [{ query: '# mutation X {\n{ orders(note: "} mutation {") { id } }' }, ["graphql:orders"]],
  [{ query: "fragment F on O { id } mutation Add { add { ...F } }" }, ["graphql:Add writes"]],
  [{ query: "query A { a } mutation B { b }", operationName: "B" }, ["graphql:B writes"]],
  [{ query: "query A { a } mutation B { b }", operationName: "A" }, ["graphql:A"]],
  [
    [{ query: "query A { a }" }, { query: "mutation B { b }" }],
    ["graphql:A", "graphql:B writes"],
  ],
  [{ operationName: "Unknown", extensions: { persistedQuery: {} } }, ["graphql:Unknown writes"]],
  [{ query: "ferns" }, ["rest:POST /api writes"]],
  [{ query: '{"status": {"is": 1}}', title: "A saved search" }, ["rest:POST /api writes"]],
  [{ query: "query A { a }", title: "A saved query" }, ["rest:POST /api writes"]],
])("names the calls in a POST of %j", (body, calls) => {
  expect(callsOf("POST /api", body)).toEqual(calls);
});
