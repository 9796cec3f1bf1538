import { branchConfig, configText } from "../../git/branch-config.ts";
import { branchLog, heirOf } from "../../git/branch-log.ts";
import type { Repository } from "../../git/repository.ts";
import { isTrunk } from "../../git/trunk.ts";
import { pullRequestIn, upstreamOf } from "../../git/upstream.ts";
import { DEFAULT_BRANCH } from "../../review/branch-name.ts";
import { choiceIn, hasChoices } from "./choice.ts";
import type { FollowSetting, Leads, ReviewSource } from "./setting.ts";

async function ofPullRequest({ store }: FollowSetting, number: number | undefined): Promise<ReviewSource[]> {
  const pull = number ? await store.pullRequests?.withNumber(number) : undefined;
  return pull ? [{ branch: pull.branch, pullRequest: pull.number }] : [];
}

/** On files a review moves with its branch, so a name that no branch has any longer leads to the new one. */
function presentName({ repository, home }: FollowSetting, name: string): string {
  return (home && repository && !branchLog(repository, name) && heirOf(repository, name)?.branch) || name;
}

/** Where a branch's own comments may be, whoever shares its review. */
async function ofBranchAlone(
  setting: FollowSetting,
  repository: Repository,
  branch: string,
  text: string,
): Promise<Leads> {
  const { jobsPullRequest } = setting;
  const log = branchLog(repository, branch);
  const config = branchConfig(repository, branch, text);
  const upstream = choiceIn(config) ? {} : upstreamOf(repository, branch, log, config);
  const number =
    upstream.pullRequest ?? (jobsPullRequest && setting.checkedOut() === branch ? jobsPullRequest : undefined);
  const formerNames = setting.home ? [] : (log?.formerNames ?? []).filter(({ name }) => !isTrunk(repository, name));

  const own = { branch: log ? branch : presentName(setting, branch) };
  const isFormer = (name: string) => log?.formerNames.some((former) => former.name === name);
  const tracked =
    upstream.branch && !isFormer(upstream.branch) ? [{ branch: presentName(setting, upstream.branch) }] : [];
  const all = [
    ...(await ofPullRequest(setting, number)),
    own,
    ...tracked,
    ...formerNames.map(({ name }) => ({ branch: name, heir: log })),
  ];
  const [first = own, ...others] = all.filter((each, at) => all.findIndex((one) => one.branch === each.branch) === at);
  return { sources: [first, ...others], log, config };
}

async function ofBranch(setting: FollowSetting, repository: Repository, branch: string): Promise<Leads> {
  const text = configText(repository);
  const alone = (name: string) => ofBranchAlone(setting, repository, name, text);
  if (!hasChoices(text)) return alone(branch);
  const { sharedLeads } = await import("./shared-review.ts");
  return sharedLeads({ store: setting.store, repository, text }, branch, alone);
}

/** For a job whose pull request is closed, or whose store knows none. A default branch's review is not the job's. */
async function withoutPullRequest(setting: FollowSetting, name: string, number: number): Promise<Leads> {
  const checkedOut = setting.checkedOut();
  const leads: Leads =
    checkedOut && !setting.home
      ? { sources: [{ branch: name }] }
      : await leadsOf(setting, checkedOut ?? DEFAULT_BRANCH);
  if (!checkedOut && leads.sources[0].branch !== DEFAULT_BRANCH) return leads;
  const message = `This job is about pull request #${number}, but Maple's store knows no open one with that number, so its comments hold nothing. Set MAPLE_BRANCH to the pull request's branch.`;
  return { ...leads, doubt: { message } };
}

/** Where the review of a local name may be: a branch's, `refs/pull/57/head`, or the one that stands for no branch. */
export async function leadsOf(setting: FollowSetting, name: string): Promise<Leads> {
  const { repository } = setting;
  const number = pullRequestIn(name);
  if (number) {
    const [source] = await ofPullRequest(setting, number);
    if (source) return { sources: [source] };
    return withoutPullRequest(setting, name, number);
  }
  if (!repository) return { sources: [{ branch: name }] };
  if (name !== DEFAULT_BRANCH || setting.checkedOut()) return ofBranch(setting, repository, name);
  const { leadsOfDetached } = await import("./detached.ts");
  return leadsOfDetached(setting, repository, (branch) => ofBranch(setting, repository, branch));
}
