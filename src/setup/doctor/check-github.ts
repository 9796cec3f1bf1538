import type { GitHubSettings } from "../../config/store.ts";
import type { GitHubRepository } from "../../github/index.ts";
import { canComment, openRepository, pullFinder, readAccess, tokenCalled } from "../../github/index.ts";
import { broken, brokenBy, type Finding, note, ok } from "../finding.ts";
import { checkRefresh } from "./check-refresh.ts";
import type { ProgramSettings } from "./reading.ts";

async function checkWriting(repository: GitHubRepository, number: number): Promise<Finding> {
  if (await canComment(repository, number)) {
    return ok("token_writes", `GITHUB_TOKEN can write to pull request #${number}.`);
  }
  const message = `GITHUB_TOKEN cannot write to pull request #${number}, so every resolve and reply will fail.`;
  return broken("token_cannot_write", message, "Give it the permission 'Pull requests: Read and write'.");
}

function cannotPush({ fullName }: GitHubRepository, isPrivate: boolean, refreshes: boolean): Finding {
  const message = `GITHUB_TOKEN's account cannot push to ${fullName}`;
  const fix = "Use the token of somebody with write access.";
  if (refreshes) return broken("token_cannot_push", `${message}, so MAPLE_URL will refuse to refresh the gate.`, fix);
  const effect = isPrivate ? "it cannot edit reviewers' ledgers" : "its resolves count only if it is a trusted author";
  return note("token_cannot_push", `${message}, so ${effect}.`, fix);
}

export async function checkGitHub(
  { env, settings }: ProgramSettings,
  store: GitHubSettings,
  branch: string,
): Promise<Finding[]> {
  const { previewRoute: routeUrl, gateApp: gate } = settings;
  const repository = openRepository(store);
  const { isPrivate, canPush } = await readAccess(repository);
  const findings = [ok("token_reads", `GITHUB_TOKEN can see ${repository.fullName}.`)];

  const [pull] = await pullFinder(repository)(branch);
  if (pull) findings.push(await checkWriting(repository, pull.number));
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
  if (routeUrl && (pull || !routeUrl.includes("{branch}"))) findings.push(await checkRefresh(routeUrl, branch, env));
  return findings;
}
