import { gitSync } from "../git/run.ts";

export interface GitHubRemote {
  owner: string;
  repo: string;
  /** Set for GitHub Enterprise. */
  apiUrl?: string | undefined;
}

// One pattern reads both `https://user@host:443/owner/repo.git` and `git@host:owner/repo`.
const SCHEME = String.raw`(?:\w+://)?`;
const USER = "(?:[^/]*@)?";
const HOST = String.raw`(?<host>[\w.-]+)`;
/** A number is a port only if an owner and a repository follow. In `host:123/repo` it is the owner. */
const PORT = String.raw`(?::\d+(?=/.+/))?`;
const REPOSITORY = String.raw`(?<owner>[\w.-]+)/(?<repo>[\w.-]+?)(?:\.git)?`;
const REMOTE = new RegExp(`^${SCHEME}${USER}${HOST}${PORT}[:/]/?${REPOSITORY}/?$`);

function isGitHubDotCom(host: string): boolean {
  const withoutSubdomain = host.replace(/^(www|ssh)\./, "");
  // People with two accounts give github.com an alias in their SSH settings, such as github.com-work.
  const withoutAlias = withoutSubdomain.replace(/[-_][\w-]+$/, "");
  return withoutAlias === "github.com" || withoutAlias === "github";
}

export function parseRemote(url: string): GitHubRemote | undefined {
  const { host: hostAsWritten, owner, repo } = REMOTE.exec(url)?.groups ?? {};
  if (!hostAsWritten || !owner || !repo) return undefined;
  const host = hostAsWritten.toLowerCase();
  if (isGitHubDotCom(host)) return { owner, repo };
  if (host.endsWith(".ghe.com")) return { owner, repo, apiUrl: `https://api.${host}` };
  return host.startsWith("github.") ? { owner, repo, apiUrl: `https://${host}/api/v3` } : undefined;
}

/** The repository that pull requests go to, which for a fork is `upstream`. */
export function findRemote(cwd: string): GitHubRemote | undefined {
  const names = ["upstream", "origin", ...(gitSync(cwd, "remote")?.split("\n") ?? [])];
  return names.map((name) => parseRemote(gitSync(cwd, "remote", "get-url", "--", name) ?? "")).find(Boolean);
}
