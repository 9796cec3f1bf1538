import { gitSync } from "../git/run.ts";

export interface GitHubRemote {
  owner: string;
  repo: string;
  /** Set for GitHub Enterprise. */
  apiUrl?: string | undefined;
}

const REMOTE = /^(?:\w+:\/\/)?(?:[^/]*@)?([\w.-]+)(?::\d+(?=\/.+\/))?[:/]\/?([\w.-]+)\/([\w.-]+?)(?:\.git)?\/?$/;

export function parseRemote(url: string): GitHubRemote | undefined {
  const [, anyCase, owner, repo] = REMOTE.exec(url) ?? [];
  if (!anyCase || !owner || !repo) return undefined;
  const host = anyCase.toLowerCase();
  // People with two accounts give github.com a second name in their SSH settings.
  if (/^((www|ssh)\.)?github(\.com)?([-_][\w-]+)?$/.test(host)) return { owner, repo };
  if (host.endsWith(".ghe.com")) return { owner, repo, apiUrl: `https://api.${host}` };
  return host.startsWith("github.") ? { owner, repo, apiUrl: `https://${host}/api/v3` } : undefined;
}

/** The repository that pull requests go to, which for a fork is `upstream`. */
export function findRemote(cwd: string): GitHubRemote | undefined {
  const names = ["upstream", "origin", ...(gitSync(cwd, "remote")?.split("\n") ?? [])];
  return names.map((name) => parseRemote(gitSync(cwd, "remote", "get-url", "--", name) ?? "")).find(Boolean);
}
