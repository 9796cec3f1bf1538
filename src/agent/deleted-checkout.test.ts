import { existsSync, rmSync } from "node:fs";
import { expect, it } from "vitest";
import { tempRepo } from "../../e2e/support/repo.ts";
import { keepView, rememberDevServer } from "./kept-views.ts";
import { inLateTurn, inWritersTurn } from "./turns.ts";

it.each([
  ["a late picture's turn", (dir) => inLateTurn(dir, "browser", async () => {})],
  ["a resolve's turn", (dir) => inWritersTurn(dir, async () => {})],
  ["a kept view", (dir) => keepView(dir, "c1", { atMs: Date.now(), built: "abc1234" })],
  ["a dev server's address", (dir) => rememberDevServer(dir, "http://localhost:5173")],
])("does not bring a deleted checkout back for %s", async (_, work) => {
  const { dir } = tempRepo();
  rmSync(dir, { recursive: true });
  await Promise.allSettled([work(dir)]);
  expect(existsSync(dir)).toBe(false);
});
