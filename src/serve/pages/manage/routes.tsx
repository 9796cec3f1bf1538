import { Hono } from "hono";
import type { Team, TeamEnv } from "../../team.ts";

export const manageRoutes = (_team: Team) => new Hono<TeamEnv>();
