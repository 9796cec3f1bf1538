import { resolve } from "node:path";
import { forgettingDeleted } from "../agent/forget-deleted.ts";
import { type Boards, boardsOf, bothBoards } from "../agent/presence/boards.ts";
import type { Checkout, ToolSession } from "../agent/session.ts";
import type { ReplaySettings } from "../agent/view.ts";
import { previewHeader } from "../config/preview.ts";
import { replayReads } from "../config/replay-reads.ts";
import { type ProjectSettings, readSettings } from "../config/settings.ts";
import { type Env, variable } from "../config/variables.ts";
import type { GateSubject, Judgement } from "../gate/judge.ts";
import { homeFor } from "../stores/file/folder.ts";
import { openCheckout } from "./checkout.ts";
import { tellingCommitted } from "./committed-since.ts";
import { type FollowingStore, followingStore } from "./follow/following-store.ts";
import { openSetting } from "./follow/open-setting.ts";
import { openStore } from "./open-store.ts";

/** A folder and its variables, opened: a session for the tools, and what only a developer's machine has beside that. */
export interface OpenProject extends ToolSession {
  store: FollowingStore;
  /** The `agents` of `store` are those on either of these. */
  boards: Boards;
  checkout: Checkout;
  env: Env;
  requireApproval: boolean;
  replay: ReplaySettings;
  /** Publishes the gate. Only a review that is on a pull request has this. */
  publish?(subject: GateSubject): Promise<Judgement>;
}

function replaySettings(cwd: string, env: Env, { previewRoute }: ProjectSettings): ReplaySettings {
  const storageState = variable(env, "MAPLE_STORAGE_STATE");
  return {
    previewRoute,
    browserPath: variable(env, "MAPLE_BROWSER"),
    storageStateFile: storageState && resolve(cwd, storageState),
    previewHeaders: () => previewHeader(env),
    reads: () => replayReads(env),
  };
}

export async function openProject(cwd: string, env: Env, settings = readSettings(env, "cli")): Promise<OpenProject> {
  const { store, user } = await openStore(settings.store, cwd);
  const checkout = openCheckout(cwd, env);
  const project = {
    store: tellingCommitted(forgettingDeleted(store, checkout), checkout),
    user,
    checkout,
    env,
    requireApproval: settings.requireApproval,
    replay: replaySettings(cwd, env, settings),
  };
  const completed =
    settings.store.kind === "github"
      ? (await import("./github-project.ts")).completeGitHubProject(project.store, settings.store, settings, env)
      : project;
  const following = followingStore(openSetting(completed.store, cwd, env));
  const boards = boardsOf(following, homeFor(cwd));
  return { ...project, ...completed, boards, store: { ...following, agents: bothBoards(boards) } };
}
