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
