import { join, resolve } from "node:path";
import { readBranch } from "../config/deployment.ts";
import { type Reader, readSettings, type Settings } from "../config/settings.ts";
import type { Env } from "../config/variables.ts";
import { checkedOutBranch, findRepository, type Repository, worktreeOf } from "../git/repository.ts";
import { assertBranch, DEFAULT_BRANCH } from "../review/branch.ts";
import type { Backend } from "./backend.ts";
import { fileBackend } from "./file-backend.ts";

/** A project on this machine: its settings, its repository and its store. */
export interface Workspace {
  cwd: string;
  env: Env;
  reader: Reader;
  settings: Settings;
  repository(): Repository | undefined;
  /** The top of the worktree that has the branch, else of this one. Undefined outside git. */
  worktree(branch: string): Promise<string | undefined>;
  /** The branch that is being worked on now, if any. */
  currentBranch(): string | undefined;
  /** The branch named, else the current one, else where reviews go when git has none. */
  branch(named?: string): string;
  backend(): Promise<Backend>;
}

/** Checks the settings at once, and does everything else when first asked. */
export function openWorkspace(cwd: string, env: Env, reader: Reader): Workspace {
  const settings = readSettings(env, reader);
  let repository: Repository | undefined;
  let backend: Promise<Backend> | undefined;

  async function openBackend(): Promise<Backend> {
    const { store } = settings;
    if (store.kind === "github") return (await import("./github-backend.ts")).githubBackend(store, workspace);
    if (store.kind === "server") return (await import("./server-backend.ts")).serverBackend(store);
    return fileBackend(join(workspace.repository()?.mainRoot ?? resolve(cwd), ".maple"), cwd);
  }

  const workspace: Workspace = {
    cwd,
    env,
    reader,
    settings,
    repository: () => (repository ??= findRepository(cwd)),
    worktree: async (branch) => {
      const found = workspace.repository();
      return found && worktreeOf(found, branch);
    },
    currentBranch: () => (reader === "mcp" ? undefined : readBranch(env)) ?? checkedOutBranch(cwd),
    branch: (named) => assertBranch(named || workspace.currentBranch() || DEFAULT_BRANCH),
    backend: () => (backend ??= openBackend()),
  };
  return workspace;
}
