import { join } from "node:path";
import { expect, it } from "vitest";
import { tempDir, tempRepo, writeFiles } from "../../e2e/support/repo.ts";
import { buildStamp } from "./stamp.ts";

it("says in a preview's script that the build holds more than its commit", () => {
  const { dir, head } = tempRepo({ "app.css": "p {}" });
  expect(buildStamp(dir, {})).not.toHaveProperty("data-uncommitted");
  writeFiles(dir, { "app.css": "p { color: red }" });
  expect(buildStamp(dir, {})).toMatchObject({ "data-commit": head, "data-uncommitted": "true" });
});

function eventFile(event) {
  const dir = tempDir();
  writeFiles(dir, { "event.json": JSON.stringify(event) });
  return join(dir, "event.json");
}

/** A checkout of the commit with which GitHub tries a pull request's merge. */
function trialMerge() {
  const { dir, git, commit, head: base } = tempRepo({}, "main");
  git("switch", "--detach");
  const head = commit({ "app.css": "p {}" });
  git("switch", "--detach", base);
  git("merge", "--no-ff", "-m", `Merge ${head} into ${base}`, head);
  return { dir, base, head, merge: git("rev-parse", "HEAD") };
}

it("names the head and the number of a pull request that is built at its trial merge", () => {
  const { dir, head, merge } = trialMerge();
  const job = { GITHUB_HEAD_REF: "topic", GITHUB_REF: "refs/pull/7/merge", GITHUB_SHA: merge };
  const withEvent = { ...job, GITHUB_EVENT_PATH: eventFile({ pull_request: { number: 7, head: { sha: head } } }) };
  const stamp = { "data-branch": "topic", "data-commit": head, "data-pull-request": "7" };
  expect(buildStamp(tempDir(), withEvent)).toEqual(stamp);
  expect(buildStamp(dir, job)).toEqual(stamp);
  expect(buildStamp(dir, { ...withEvent, MAPLE_COMMIT: merge })).toEqual(stamp);
});

it("names what is checked out, and not the default branch's commit, in a job that a comment started", () => {
  const { dir, base, head } = trialMerge();
  const event = eventFile({ issue: { number: 7, pull_request: {} } });
  const job = { GITHUB_EVENT_NAME: "issue_comment", GITHUB_EVENT_PATH: event, GITHUB_SHA: base };
  expect(buildStamp(dir, job)).toMatchObject({ "data-commit": head, "data-pull-request": "7" });
});
