import { readSettings } from "../config/settings.ts";
import { isJobToken, readStoreSettings } from "../config/store.ts";
import type { Env } from "../config/variables.ts";
import { openStore } from "../project/open-store.ts";
import type { Comment } from "../review/comment.ts";
import { messageOf } from "../review/error.ts";

/**
 * A push with a workflow's token starts no workflow, and an agent often pushes after its last resolve. So the gate is
 * published once more when such an agent stops. Gives a notice if that fails.
 */
export async function publishAtEndOfJob(cwd: string, env: Env, branch: string, comments: readonly Comment[]) {
  const github = readStoreSettings(env, "hook");
  if (github.kind !== "github" || !isJobToken(github.token)) return undefined;
  if (!comments.some(({ resolution }) => resolution?.by?.agent)) return undefined;
  try {
    const [{ completeGitHubProject }, { store }] = await Promise.all([
      import("../project/github-project.ts"),
      openStore(github, cwd),
    ]);
    await completeGitHubProject(store, github, readSettings(env, "hook"), env).refresh(branch);
    return undefined;
  } catch (error) {
    return `Maple did not publish the gate. ${messageOf(error)}`;
  }
}
