import { expect, it } from "vitest";
import { query } from "../../scripts/postgres.js";
import { expectWhole, RELEASES } from "../release/stored.ts";
import { caller, startTeamServer } from "../serve/team-server.ts";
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
