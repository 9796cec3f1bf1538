import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { RELEASES } from "../release/stored.ts";
import { caller, startTeamServer } from "../serve/team-server.ts";
import { contentsOf } from "../setup/project.ts";
import { tempDir } from "../support/repo.ts";
import { clusterForFile } from "./postgres-cluster.ts";

const cluster = clusterForFile();

it("moves a file store into PostgreSQL and out again whole, also when run twice", async () => {
  const files = RELEASES[0].path("files");
  const server = await startTeamServer({ env: { DATABASE_URL: await cluster.createDatabase() } });
  const call = caller(server.origin, await server.addProject("shop"));
  await server.admin("import", "shop", files);
  await server.admin("import", "shop", files);
  await call.comment("Other/Branch", "Made on the server");

  const out = tempDir();
  expect(await server.admin("export", "shop", out)).toContain("5 comment(s) and 1 picture(s) on 2 branch(es)");
  const stored = (home) => JSON.parse(readFileSync(join(home, "feature/comments.json"), "utf8"));
  // A copy writes down the numbers, which 0.1.0 did not store.
  const comments = stored(files).comments.map((comment, index) => ({ ...comment, number: index + 1 }));
  expect(stored(out)).toEqual({ ...stored(files), comments });
  expect(contentsOf(join(out, "feature/media"))).toEqual(contentsOf(join(files, "feature/media")));
  expect(contentsOf(out)["other-branch/comments.json"]).toContain("Made on the server");

  expect(await server.tryAdmin("import", "shop", tempDir())).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("holds no comments"),
  });
});
