import { expect, it } from "vitest";
import { heartbeatPrint, readMessage } from "./message.ts";

const SOCKET_IO = { url: "wss://shop.test/socket.io/?EIO=4&transport=websocket" };
const GRAPHQL = { protocol: "graphql-transport-ws" };
const json = JSON.stringify;
const operation = (query) => json({ id: "1", type: "subscribe", payload: { query } });
const trpc = (method) => ({ id: 1, method, params: { path: "order.ship" } });

it.each([
  ["ping"],
  [json({ type: "PING", at: 1 })],
  [json({ token: "fake" })],
  ["3", SOCKET_IO],
  ['40/admin,{"token":"fake"}', SOCKET_IO],
  ['42["join","orders"]', SOCKET_IO],
  [json({ type: "connection_init" }), GRAPHQL],
  [json({ type: "complete", id: "1" }), GRAPHQL],
  [operation("subscription { orders { id } }"), GRAPHQL],
  [json([trpc("query"), trpc("subscription")])],
  [json([null, "4", "phoenix", "heartbeat", {}])],
  [json({ command: "subscribe", identifier: "{}" })],
  [json({ event: "pusher:subscribe", data: {} })],
  ['{"protocol":"json","version":1}\x1e'],
  ['{"type":6}\x1e'],
  ["SUBSCRIBE\nid:0\ndestination:/orders\n\n\0"],
  [json([json({ msg: "pong" })])],
  [new Uint8Array([0xc0, 0]), { protocol: "mqtt" }],
])("lets %j keep a connection going", (frame, channel?) => {
  expect(readMessage(frame, channel).role).toBe("upkeep");
});

it.each([
  [operation("mutation Ship { ship }"), "write", ["Ship"], GRAPHQL],
  [json([trpc("query"), trpc("mutation")]), "write", ["order.ship"]],
  ['421["order:delete",7]', "write", ["order:delete"], SOCKET_IO],
  [json({ type: "subscribe", action: "deleteOrder" }), "write", ["subscribe", "deleteOrder"]],
  [json({ type: "subscribe", id: "1", payload: { extensions: {} } }), "unknown", [], GRAPHQL],
  [json({ type: "complete", id: 7 }), "unknown", ["complete"]],
  [json({ type: "pingCustomer" }), "unknown", ["pingCustomer"]],
  [json(["1", "5", "lv:1", "event", {}]), "unknown", ["event"]],
  ["hello everybody in this chat", "unknown", []],
  ["3", "unknown", []],
  [new Uint8Array([0x30, 0]), "unknown", [], { protocol: "mqtt" }],
])("does not take %j for upkeep", (frame, role, names, channel?) => {
  expect(readMessage(frame, channel)).toEqual({ role, names });
});

it("knows a heartbeat again by all but its clock and counter", () => {
  const print = (frame) => heartbeatPrint(json(frame));
  expect(print({ op: 1, seq: 1, at: 1_700_000_000_000 })).toBe(print({ op: 1, seq: 2, at: 1_700_000_030_000 }));
  expect(print({ op: 1, seq: 1 })).not.toBe(print({ op: 4, seq: 1 }));
  expect(print({ op: 1, order: 7 })).not.toBe(print({ op: 1, order: 8 }));
});
