import * as z from "zod/mini";
import type { GitHubSettings } from "../../config/settings.ts";
import { type Pull, pullFinder } from "../../github/pulls.ts";
import { isDenied, statusOf, tokenCalled } from "../../github/refusal.ts";
import { type GitHubRepository, openRepository, readAccess } from "../../github/repository.ts";
import type { Workspace } from "../../local/workspace.ts";
import { broken, brokenBy, type Finding, note, ok } from "../finding.ts";
import { checkRefresh } from "./check-refresh.ts";

/** GitHub lists no fine-grained token's permissions. But it checks them before it refuses a comment with no text. */
async function checkWriting({ client, path }: GitHubRepository, { number }: Pull): Promise<Finding> {
  const call = { path: `${path}/issues/${number}/comments`, schema: z.unknown() };
  try {
    await client.send("POST", { ...call, doing: `write to #${number}`, needs: "Pull requests: Read and write" }, {});
  } catch (error) {
    if (isDenied(error)) {
      const message = `GITHUB_TOKEN cannot write to pull request #${number}, so every resolve and reply will fail.`;
      return broken("token_cannot_write", message, "Give it the permission 'Pull requests: Read and write'.");
    }
    if (statusOf(error) !== 422) throw error;
  }
  return ok("token_writes", `GITHUB_TOKEN can write to pull request #${number}.`);
}

function cannotPush({ fullName }: GitHubRepository, isPrivate: boolean, refreshes: boolean): Finding {
  const message = `GITHUB_TOKEN's account cannot push to ${fullName}`;
  const fix = "Use the token of somebody with write access.";
  if (refreshes) return broken("token_cannot_push", `${message}, so MAPLE_URL will refuse to refresh the gate.`, fix);
  const effect = isPrivate ? "it cannot edit reviewers' ledgers" : "its resolves count only if it is a trusted author";
  return note("token_cannot_push", `${message}, so ${effect}.`, fix);
}

export async function checkGitHub(workspace: Workspace, store: GitHubSettings, branch: string): Promise<Finding[]> {
  const { routeUrl, gate } = workspace.settings;
  const repository = openRepository(store);
  const { isPrivate, canPush } = await readAccess(repository);
  const findings = [ok("token_reads", `GITHUB_TOKEN can see ${repository.fullName}.`)];

  const [pull] = await pullFinder(repository)(branch);
  if (pull) findings.push(await checkWriting(repository, pull));
  else {
    const message = `The branch ${JSON.stringify(branch)} has no open pull request, so its review is empty.`;
    findings.push(note("no_pull_request", message, "Open one, or check out the branch under review."));
  }
  // GitHub reports no such permission for an App's or a workflow's token.
  if (!canPush && !store.token.startsWith("ghs_"))
    findings.push(cannotPush(repository, isPrivate, routeUrl !== undefined));

  if (gate) {
    const asGate = openRepository({ ...store, token: gate.token, credential: tokenCalled("MAPLE_GATE_TOKEN") });
    findings.push(await readAccess(asGate).then(() => ok("gate_token", "GitHub accepts MAPLE_GATE_TOKEN."), brokenBy));
  }
  // A branch with no pull request has no preview of its own.
  if (routeUrl && (pull || !routeUrl.includes("{branch}")))
    findings.push(await checkRefresh(routeUrl, branch, workspace.env));
  return findings;
}
