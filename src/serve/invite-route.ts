import { Hono } from "hono";
import type { RouteEnv } from "../route/visit.ts";
import type { Team } from "./team.ts";

export const inviteRoute = (_team: Team) => new Hono<RouteEnv>();
