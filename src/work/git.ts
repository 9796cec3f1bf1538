import { execFile } from "node:child_process";
import { devNull } from "node:os";
import { oneLine } from "../review/describe.ts";
import { MapleError } from "../review/error.ts";
import { scrubText } from "../review/secrets/scrub.ts";

/** A large checkout or a push takes far longer than the questions that `git/` asks. */
const TIMEOUT_MS = 300_000;

export interface GitPlace {
  cwd: string;
  variables?: Record<string, string>;
  input?: string | Buffer;
  /** A hook runs the project's code, which an agent may just have edited, so none runs unless this is set. */
  runsHooks?: boolean;
  signal?: AbortSignal;
}

/** Runs a git command that changes something, or whose output need not be text. It throws with git's own reason. */
export function gitBytes({ cwd, variables, input, runsHooks, signal }: GitPlace, ...args: string[]): Promise<Buffer> {
  const noHooks = [`core.hooksPath=${devNull}`, "core.fsmonitor=false", "core.splitIndex=false"];
  const settings = runsHooks ? [] : noHooks.flatMap((setting) => ["-c", setting]);
  const env = { ...process.env, GIT_OPTIONAL_LOCKS: "0", GIT_TERMINAL_PROMPT: "0", ...variables };
  const limits = { maxBuffer: 1024 ** 3, timeout: TIMEOUT_MS, ...(signal && { signal }) };
  const options = { cwd, env, encoding: "buffer", windowsHide: true, ...limits } as const;
  return new Promise((resolve, reject) => {
    const { stdin } = execFile("git", [...settings, ...args], options, (cause, stdout, stderr) => {
      if (!cause) return resolve(stdout);
      const reason = oneLine(scrubText(String(stderr) || cause.message), 500);
      const problem = `\`git ${args[0]}\` failed in ${cwd}: ${reason}`;
      reject(new MapleError("git_failed", { problem, fix: "Put that right, and try again.", cause }));
    });
    stdin?.on("error", () => {}).end(input);
  });
}

export const gitText = async (place: GitPlace, ...args: string[]) => String(await gitBytes(place, ...args)).trimEnd();

/** For a command with `-z`. */
export const gitList = async (place: GitPlace, ...args: string[]) =>
  String(await gitBytes(place, ...args))
    .split("\0")
    .filter(Boolean);

/** The same place with another index file than the checkout's own. */
export const withIndex = (place: GitPlace, file: string): GitPlace => ({
  ...place,
  variables: { ...place.variables, GIT_INDEX_FILE: file },
});

/** An identity for where git has none, as in a job. */
export const MAPLES_IDENTITY = {
  GIT_AUTHOR_NAME: "Maple",
  GIT_AUTHOR_EMAIL: "maple@localhost",
  GIT_COMMITTER_NAME: "Maple",
  GIT_COMMITTER_EMAIL: "maple@localhost",
};
