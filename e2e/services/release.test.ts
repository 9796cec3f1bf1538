import { cpSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { query } from "../../scripts/postgres.js";
import { expectWhole, RELEASES } from "../release/stored.ts";
import { teamSuite } from "../release/team-suite.ts";
import { caller, startTeamServer } from "../serve/team-server.ts";
import { tempDir } from "../support/repo.ts";
import { clusterForFile } from "./postgres-cluster.ts";

const cluster = clusterForFile();

it.each(RELEASES)("opens the database of $version whole, with its token", async ({ text, json }) => {
  const env = { DATABASE_URL: await cluster.createDatabase() };
  await query(env.DATABASE_URL, text("database.sql"));
  const { token, ...review } = json("database.expected.json");
  const call = caller((await startTeamServer({ env })).origin, token);
  await expectWhole(call, review);
  const reply = await call("POST", `/comments/${review.comments[2].id}/replies`, { body: "Which is this?" });
  const [first, second] = (await call("POST", "/comments?branch=feature", [{ body: "One" }, { body: "Two" }])).json
    .comments;
  // The release stored six, the deleted included, and the check above added one.
  expect([reply.json.number, first.number, second.number]).toEqual([3, 8, 9]);
  const presence = { id: "a", agent: "a", name: "A", listening: true, claims: [] };
  expect((await call("POST", "/store/agents?branch=feature", presence)).json).toEqual({ agents: [presence] });
});

describe.each(RELEASES)("a team server of $version", ({ path, text, json }) => {
  describe("on a folder", () => {
    teamSuite(json("team-folder.expected.json"), () => {
      const cwd = tempDir();
      cpSync(path("team-folder"), join(cwd, ".maple"), { recursive: true });
      return { cwd };
    });
  });

  describe("on a database", () => {
    teamSuite(json("team-database.expected.json"), async () => {
      const DATABASE_URL = await cluster.createDatabase();
      await query(DATABASE_URL, text("team-database.sql"));
      return { env: { DATABASE_URL } };
    });
  });
});
