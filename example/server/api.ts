import type { IncomingMessage } from "node:http";
import { json } from "node:stream/consumers";
import type { Connect, Plugin } from "vite";
import type { NewOrder, Order, OrderPage, Summary } from "../src/shop.ts";
import { PLANTS, seedOrders } from "./seed.ts";

const PAGE_SIZE = 8;
const WEEKLY_SALES = [1840, 2210, 1975, 2630, 2480, 3120, 2890, 3460];

type Answer = [status: number, body: unknown];

function list(orders: Order[], query: URLSearchParams): OrderPage {
  const status = query.get("status");
  const matching = orders.filter((order) => !status || order.status === status);
  const pageCount = Math.max(1, Math.ceil(matching.length / PAGE_SIZE));
  const page = Math.min(Math.max(1, Number(query.get("page")) || 1), pageCount);
  return {
    data: matching.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE),
    meta: { total: matching.length, page, pageSize: PAGE_SIZE, pageCount },
  };
}

function add(orders: Order[], { customer, plant, quantity, note }: NewOrder): Answer {
  const price = PLANTS.find(({ name }) => name === plant)?.price;
  if (!customer || !price || !(quantity > 0)) return [422, { error: "An order needs a customer, plant and quantity." }];
  const id = Math.max(1000, ...orders.map((order) => order.id)) + 1;
  const placedAt = new Date().toISOString();
  orders.unshift({ id, customer, plant, quantity, note, total: price * quantity, status: "pending", placedAt });
  return [201, orders[0]];
}

function summarise(orders: Order[]): Summary {
  return {
    revenue: orders.reduce((sum, { total }) => sum + total, 0),
    orders: orders.length,
    pending: orders.filter(({ status }) => status === "pending").length,
    weeks: WEEKLY_SALES.map((sales, index) => ({ week: 15 + index, sales })),
  };
}

async function answer(orders: Order[], request: IncomingMessage): Promise<Answer | undefined> {
  const { pathname, searchParams } = new URL(request.url ?? "/", "http://localhost");
  const call = `${request.method} ${pathname}`;
  if (call === "GET /api/summary") return [200, summarise(orders)];
  if (call === "GET /api/plants") return [200, PLANTS];
  if (call === "GET /api/orders") return [200, list(orders, searchParams)];
  if (call === "POST /api/orders") return add(orders, (await json(request)) as NewOrder);
  if (!call.startsWith("DELETE /api/orders/")) return undefined;
  const index = orders.findIndex(({ id }) => pathname === `/api/orders/${id}`);
  return index < 0 ? [404, { error: "There is no such order." }] : [200, orders.splice(index, 1)[0]];
}

/** The shop's backend. It keeps its orders in memory, so a restart brings them back. */
export function shopApi(): Plugin {
  const orders = seedOrders();
  const mount = ({ middlewares }: { middlewares: Connect.Server }) => {
    middlewares.use((request, response, next) => {
      answer(orders, request).then((answered) => {
        if (!answered) return next();
        response.writeHead(answered[0], { "content-type": "application/json" }).end(JSON.stringify(answered[1]));
      }, next);
    });
  };
  return { name: "shop-api", configureServer: mount, configurePreviewServer: mount };
}
