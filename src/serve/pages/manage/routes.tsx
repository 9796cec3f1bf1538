import { Hono } from "hono";
import type { Team, TeamEnv } from "../../team.ts";
import { ownerSignInRoutes } from "./owner-sign-in.tsx";

export const manageRoutes = (team: Team) => new Hono<TeamEnv>().route("/", ownerSignInRoutes(team));
