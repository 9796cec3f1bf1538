import { deployment, isForOtherBranch } from "./session.ts";
import { shell } from "./shell.ts";

/** The commit that this page was built from. The page knows better than a route, which may have been deployed since. */
export function servedCommit(): string | undefined {
  const served = deployment.value;
  return shell.commit ?? (served?.commit && !isForOtherBranch(served) ? served.commit : undefined);
}
