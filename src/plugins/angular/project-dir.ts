import { join } from "node:path";
import type { ArchitectTarget, BuilderContext } from "./architect.ts";

/** The folder of one app in a workspace, which names the app in its comments. */
export async function projectDirOf({ project }: ArchitectTarget, context: BuilderContext): Promise<string> {
  const { root = "" } = await context.getProjectMetadata(project);
  return join(context.workspaceRoot, root);
}
