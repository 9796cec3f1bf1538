import type { ResolveRef } from "../agent/session.ts";
import type { OpenProject } from "./open-project.ts";

// `maple resolve` ends as soon as it has answered, and an agent may close the MCP server right after a resolve. So the
// picture is attached by a process of its own, which is the same program started again with this command.

export const AFTER_COMMAND = "attach-after-picture";

/** Whatever holds it up, the process is gone after this long, and Playwright ends the browser with it. */
const LIFETIME_MS = 600_000;

export function attachLater(resolve: ResolveRef): void {
  const args = [process.argv[1] ?? "", AFTER_COMMAND, JSON.stringify(resolve)];
  // With a pipe of ours still open, whoever reads this process's output would wait for that one too.
  const options = { detached: true, stdio: "ignore", windowsHide: true } as const;
  const child = process.getBuiltinModule("node:child_process").spawn(process.execPath, args, options);
  // The resolve stands without its picture.
  child.on("error", () => {}).unref();
}

/** The whole life of that process. */
export async function attachAsAsked(resolve: string | undefined, open: () => Promise<OpenProject>): Promise<never> {
  setTimeout(() => process.exit(1), LIFETIME_MS);
  try {
    const [{ attachLatePicture }, project] = await Promise.all([import("../agent/late-picture.ts"), open()]);
    await attachLatePicture(project, project.replay, JSON.parse(resolve ?? ""));
    process.exit(0);
  } catch (error) {
    console.error(error);
    process.exit(1);
  }
}
