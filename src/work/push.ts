import { gitLine } from "../git/run.ts";
import { pullRequestIn } from "../git/upstream.ts";
import { publishAtEndOfJob } from "../hook/end-of-job.ts";
import { isMapleError, MapleError } from "../review/error.ts";
import { gitBytes } from "./git.ts";
import { pause, type WorkPlace } from "./place.ts";
import type { WorkSetting } from "./setting.ts";

/** GitHub takes a moment to move a pull request's head after a push. */
const HEAD_LOOKS = 10;
const HEAD_LOOK_MS = 1_000;

async function remoteOf(root: string, branch: string): Promise<string> {
  for (const key of [`branch.${branch}.pushRemote`, "remote.pushDefault", `branch.${branch}.remote`]) {
    const remote = await gitLine(root, "config", key);
    // A dot is this repository, for a branch that follows a local one.
    if (remote && remote !== ".") return remote;
  }
  return "origin";
}

async function publishGate({ project, env, checkout, report, stop }: WorkSetting, review: string, sha: string) {
  let read = await project.store.reviewOf(review);
  for (let looks = 0; read.pullRequest && read.pullRequest.head !== sha && looks < HEAD_LOOKS; looks++) {
    if (stop.aborted) break;
    await pause(HEAD_LOOK_MS, stop);
    read = await project.store.reviewOf(review);
  }
  const notice = await publishAtEndOfJob(checkout.root, env, read.filedUnder, read.comments);
  if (notice) report(notice, "bad");
}

/** Pushes a branch to the one under review, and to no other: its upstream may be the trunk that it was made from. */
export async function pushFixes(setting: WorkSetting, { branch, review }: WorkPlace): Promise<void> {
  const { checkout, project, report, stop } = setting;
  const filed = (await project.store.sourceOf(review)).branch;
  const target = pullRequestIn(filed) || project.store.isOnThisMachine ? branch : filed;
  const remote = await remoteOf(checkout.root, branch);
  const sha = (await gitLine(checkout.root, "rev-parse", `refs/heads/${branch}`)) ?? "";
  const args = [
    "--no-follow-tags",
    "--recurse-submodules=no",
    "--",
    remote,
    `refs/heads/${branch}:refs/heads/${target}`,
  ];
  // Git LFS uploads its files in a hook, and many projects look for secrets in one.
  await gitBytes({ cwd: checkout.root, runsHooks: true, signal: stop }, "push", ...args).catch((cause) => {
    throw new MapleError("push_failed", {
      problem: `The fixes are committed, but not pushed. ${isMapleError(cause) ? cause.problem : ""}`,
      fix: "Maple never forces a push. If the remote has other commits, pull them, and then push.",
      cause,
    });
  });
  report(`Pushed ${sha.slice(0, 7)} to ${target} on ${remote.includes(":") ? "its remote" : remote}.`, "good");
  if (!project.publish) return;
  await publishGate(setting, review, sha).catch((error) =>
    report(`Maple did not publish the gate. ${error.message}`, "bad"),
  );
}
