import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { gateAppEnv, previewEnv, reviewerAt, startPreview } from "../github/preview.ts";
import { startFakeGitHub } from "../support/fake-github.ts";
import { RELEASES } from "./stored.ts";
import { currentSurface } from "./surface.ts";

it.each(RELEASES)("keeps every export, flag, tool and variable of $version", async ({ json }) => {
  const now = await currentSurface();
  const gone = Object.entries(json("surface.json")).flatMap(([kind, lines]) =>
    lines.filter((line) => !now[kind].includes(line)),
  );
  expect(gone).toEqual([]);
});

it("documents every variable and export", async () => {
  const reference = readFileSync(new URL("../../docs/reference.md", import.meta.url), "utf8");
  const { variables, exports } = await currentSurface();
  const names = [...variables.filter((name) => name.startsWith("MAPLE")), ...exports.map((line) => line.split(" ")[1])];
  expect(names.filter((name) => !reference.includes(name))).toEqual([]);
});

it("keeps every route, with its status and the fields of its answer", async () => {
  const github = await startFakeGitHub();
  const { head } = github.openPull();
  github.addUser("reviewer");
  const reviewer = reviewerAt(await startPreview(previewEnv(github, gateAppEnv(github.addApp()))), github);
  async function expectAnswer(request, body, status, fields) {
    const answer = await reviewer.send(...request.split(" "), body);
    expect([request, answer.status, fields.split(" ").filter((name) => !(name in answer.json))]).toEqual([
      request,
      status,
      [],
    ]);
    return answer.json;
  }
  const comment = "id branch body status createdAt author anchor context";
  const { userCode } = await expectAnswer("POST /auth/github", {}, 200, "userCode verificationUri expiresAt interval");
  github.enterDeviceCode(userCode, "reviewer");
  await expectAnswer("PATCH /auth/github", {}, 200, "status");
  await expectAnswer("GET /me", {}, 200, "user media approval github");
  await expectAnswer("GET /context", {}, 200, "branch commit pullRequest pullRequestUrl");
  const { id } = await expectAnswer("POST /comments", { body: "One", anchor: {} }, 201, comment);
  await expectAnswer("POST /comments", [{ body: "Two", anchor: {} }], 201, "comments");
  await expectAnswer("GET /comments?branch=feature&status=open", {}, 200, "comments");
  await expectAnswer(`POST /comments/${id}/replies`, { body: "Three" }, 201, `${comment} replies`);
  await expectAnswer(
    `PATCH /comments/${id}`,
    { status: "resolved", resolution: { sha: head } },
    200,
    "resolution revision",
  );
  await expectAnswer(`DELETE /comments/${id}`, {}, 200, "withdrawn");
  const approval = await expectAnswer("POST /approvals", { commit: head }, 201, "id branch commit author at");
  await expectAnswer("GET /approvals", {}, 200, "approvals");
  await expectAnswer(`DELETE /approvals/${approval.id}`, {}, 200, "id");
  await expectAnswer("GET /gate", {}, 200, "branch sha verdict");
  await expectAnswer("POST /gate/refresh", {}, 401, "error reason");
  await expectAnswer("DELETE /auth/github", {}, 200, "status");
});
