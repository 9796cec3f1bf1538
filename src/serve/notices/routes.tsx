import { Hono } from "hono";
import type { Team, TeamEnv } from "../team.ts";
import { destinationRoutes } from "./pages/destination-routes.tsx";
import { emailRoutes } from "./pages/email-routes.tsx";
import { linkRoutes } from "./pages/link-routes.tsx";

export const noticeRoutes = (team: Team) =>
  new Hono<TeamEnv>().route("/", destinationRoutes(team)).route("/", emailRoutes(team)).route("/", linkRoutes(team));
