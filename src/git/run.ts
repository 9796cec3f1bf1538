import { MapleError } from "../review/error.ts";
import { outsideHome } from "./outside-home.ts";

// Loaded on first use: it brings all of Node's streams, which the Stop hook usually does without.
const childProcess = () => process.getBuiltinModule("node:child_process");

function options(cwd: string, variables: Record<string, string> = {}) {
  // No optional locks: a background read must never make the developer's own git command fail.
  const env = { ...process.env, LC_ALL: "C", GIT_OPTIONAL_LOCKS: "0", GIT_LITERAL_PATHSPECS: "1", ...variables };
  return {
    cwd: outsideHome(cwd),
    env,
    encoding: "utf8",
    maxBuffer: 64 * 1024 * 1024,
    timeout: 10_000,
    windowsHide: true,
  } as const;
}

/** Git's output, or undefined where it answers no: not a repository, no such commit, no match, or no git at all. */
export function git(cwd: string, ...args: string[]): Promise<string | undefined> {
  return gitWith({}, cwd, ...args);
}

/** The same, with more variables in its environment. */
export function gitWith(variables: Record<string, string>, cwd: string, ...args: string[]) {
  return gitFed("", variables, cwd, ...args);
}

/** The same, with `input` on its standard input, which has room for more paths than a command line. */
export function gitFed(input: string, variables: Record<string, string>, cwd: string, ...args: string[]) {
  return new Promise<string | undefined>((resolve) => {
    const { stdin } = childProcess().execFile("git", args, options(cwd, variables), (error, stdout) =>
      resolve(error ? undefined : stdout),
    );
    // A git that fails does not read its input, and its exit status already says so.
    stdin?.on("error", () => {}).end(input);
  });
}

export async function gitLine(cwd: string, ...args: string[]): Promise<string | undefined> {
  return (await git(cwd, ...args))?.trim() || undefined;
}

/** For the questions that take git a millisecond and are asked at start-up. */
export function gitSync(cwd: string, ...args: string[]): string | undefined {
  return gitSyncWith({}, cwd, ...args);
}

export function gitSyncWith(variables: Record<string, string>, cwd: string, ...args: string[]): string | undefined {
  const { status, stdout, stderr } = childProcess().spawnSync("git", args, options(cwd, variables));
  // Taken for "no repository", this would look like an empty review.
  if (stderr?.includes("dubious ownership")) {
    throw new MapleError("git_refused", {
      problem: `Git will not read the repository at ${cwd}, because another user owns it.`,
      fix: "Run `git status` there, and follow its advice about safe.directory.",
    });
  }
  return status === 0 ? stdout.trimEnd() : undefined;
}
