import { serveProject } from "../../mcp/stdio.ts";
import { RUN_INSTRUCTIONS } from "./instructions.ts";
import { enterRun } from "./run-file.ts";
import { toolsOfRun } from "./tools.ts";

/** Serves this folder's project, or for an agent that `maple work` started, its run. */
export function serveProjectOrRun(program: "mcp" | "plugin-mcp"): void {
  const run = enterRun();
  serveProject(program, run && { adaptTools: toolsOfRun(run), instructions: RUN_INSTRUCTIONS });
}
