import { expect, it } from "vitest";
import { readMergeQueueCommit } from "./deployment.ts";
import { readRouteOptions } from "./route.ts";
import { readServeSettings } from "./serve.ts";
import { readSettings } from "./settings.ts";

const ROUTE = {
  MAPLE_GITHUB_OWNER: "acme",
  MAPLE_GITHUB_REPO: "shop",
  MAPLE_GITHUB_CLIENT_ID: "id",
  MAPLE_SESSION_SECRET: "secret",
};

it.each([
  ["the tools", (env) => readSettings(env, "cli")],
  ["a preview's route", (env) => readRouteOptions({ ...ROUTE, ...env })],
  ["a team server", readServeSettings],
])("takes only true or false as MAPLE_REQUIRE_APPROVAL for %s", (_reader, read) => {
  const requires = (value) => read({ MAPLE_REQUIRE_APPROVAL: value }).requireApproval;
  expect(["true", "false", "", undefined].map(requires)).toEqual([true, false, false, false]);
  for (const value of ["1", "yes", "True"]) expect(() => requires(value)).toThrow("neither true nor false");
});

it("does not take a pull request for the merge queue because of its branch's name", () => {
  const branch = "gh-readonly-queue/main/pr-1-abc1234";
  expect(readMergeQueueCommit({ GITHUB_REF: `refs/heads/${branch}`, GITHUB_SHA: "abc1234" })).toBe("abc1234");
  expect(readMergeQueueCommit({ GITHUB_HEAD_REF: branch, GITHUB_SHA: "abc1234" })).toBeUndefined();
});
