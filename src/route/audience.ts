import { Hono } from "hono";
import type { Audience } from "../review/wire.ts";
import type { RouteEnv } from "./visit.ts";

export const audienceRoutes = new Hono<RouteEnv>().get("/audience", async (c) =>
  c.json({ public: await c.var.visit.store.isPublic() } satisfies Audience),
);
