import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { project } from "./project.ts";

const GATE = ".github/workflows/maple-gate.yml";
const RELEASED = readFileSync(new URL("../release/fixtures/0.1.0/maple-gate.yml", import.meta.url), "utf8");

it("finds the released workflow outdated, replaces it, and misses the trigger if that is deleted", async () => {
  const { dir, maple, read } = project({ [GATE]: RELEASED.replace("checkout@v5", "checkout@v7") });
  const diagnosis = async () => (await maple(["doctor", "--json"])).stdout;
  expect(await diagnosis()).toContain('"workflow_outdated"');
  await maple(["init", "--yes", "--workflow"]);
  expect(read(GATE)).toContain("workflow_run:");
  rmSync(join(dir, ".github/workflows/maple-gate-trigger.yml"));
  expect(await diagnosis()).toContain('"no_trigger_workflow"');
});

it("keeps an outdated workflow that has its user's edits, and prints the new one", async () => {
  const edited = RELEASED.replace("ubuntu-latest", "self-hosted");
  const { maple, read } = project({ [GATE]: edited });
  expect((await maple(["init", "--yes", "--workflow"])).stdout).toMatch(/pull_request_target.*workflow_run:/s);
  expect(read(GATE)).toBe(edited);
});

function onGitHub() {
  const app = project();
  app.git("remote", "add", "origin", "https://github.com/acme/shop.git");
  return { ...app, agentsEnv: () => JSON.parse(app.read(".mcp.json")).mcpServers.maple.env };
}

it.each(["--workflow", "--route"])("connects a new agent to the pull requests, given only %s", async (flag) => {
  const { maple, agentsEnv } = onGitHub();
  const { stdout } = await maple(["init", "--yes", flag]);
  expect(agentsEnv()).toMatchObject({ MAPLE_STORE: "github", MAPLE_GITHUB_OWNER: "acme", MAPLE_GITHUB_REPO: "shop" });
  expect(stdout).not.toContain("do not reach");
});

it("leaves an agent on its files, and then says in init and in doctor that the workflow reads another store", async () => {
  const { maple, agentsEnv } = onGitHub();
  const diagnosis = async () => (await maple(["doctor", "--json"])).stdout;
  await maple(["init", "--yes"]);
  expect(await diagnosis()).not.toContain('"workflow_store_differs"');
  expect((await maple(["init", "--yes", "--workflow"])).stdout).toContain("do not reach Claude Code");
  expect(agentsEnv().MAPLE_STORE).toBe("file");
  expect(await diagnosis()).toContain('"workflow_store_differs"');
});
