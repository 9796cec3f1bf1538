import { Hono } from "hono";
import type { Team, TeamEnv } from "../team.ts";

export const noticeRoutes = (_team: Team) => new Hono<TeamEnv>();
