import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { gateWorkflow } from "../../src/setup/workflow/gate.ts";
import { TRIGGER_WORKFLOW } from "../../src/setup/workflow/trigger.ts";

function actionlint(input) {
  const { error, stdout, status } = spawnSync("actionlint", ["-"], { input, encoding: "utf8" });
  if (error)
    throw new Error("actionlint is not on PATH. Install it: micromamba create -p DIR -c conda-forge actionlint");
  return { status, stdout };
}

it("writes the gate's workflows so that they pass actionlint", () => {
  const workflow = gateWorkflow("apps/my shop");
  expect(actionlint(workflow)).toEqual({ status: 0, stdout: "" });
  expect(actionlint(TRIGGER_WORKFLOW)).toEqual({ status: 0, stdout: "" });
  expect(actionlint(workflow.replace("github.api_url", "github.no_such_thing")).status).toBe(1);
  expect(workflow).not.toMatch(/^ +ref:/m);
});

it("runs this repository's checks in a workflow that passes actionlint and uses no secret", () => {
  const workflow = readFileSync(new URL("../../.github/workflows/checks.yml", import.meta.url), "utf8");
  expect(actionlint(workflow)).toEqual({ status: 0, stdout: "" });
  expect(workflow).not.toContain("secrets.");
});

it("gives a job for `maple check` in the manual that passes actionlint", () => {
  const manual = readFileSync(new URL("../../docs/check.md", import.meta.url), "utf8");
  expect(actionlint(/```yaml\n(.*?)```/s.exec(manual)[1])).toEqual({ status: 0, stdout: "" });
});
