import * as z from "zod";
import { fitComment } from "../../agent/fit.ts";
import { defineTool, type McpTool } from "../../mcp/tool.ts";
import { MapleError } from "../../review/error.ts";
import { noteEvent } from "./events.ts";
import type { WorkRun } from "./run-file.ts";

/** The tools of a run, which is what each client is told to allow. A run neither waits for more nor pairs a preview. */
export const RUN_TOOLS = [
  "list_comments",
  "get_comment_context",
  "commit_fix",
  "view_comment",
  "check_page",
  "resolve_comment",
  "reply_to_comment",
];

const commitFixTool = (run: WorkRun) =>
  defineTool({
    name: "commit_fix",
    description:
      "Commit all your edits to the branch under review, and put them in the checkout that the dev server shows. Use it instead of git, before view_comment.",
    input: z.object({
      message: z.string().trim().min(1).max(5_000).describe("The commit's message, in the style of the repository"),
    }),
    annotations: { readOnlyHint: false, destructiveHint: false, openWorldHint: false },
    async run({ message }, { session }) {
      const landed = await (await import("../copy/land.ts")).landFix(run, session, message);
      if (landed) return { json: landed, hints: ["Check it with view_comment, then resolve_comment with this sha."] };
      throw new MapleError("nothing_to_commit", {
        kind: "invalid",
        problem:
          "There is nothing to commit: no file has changed since your last commit, except ones that git ignores.",
        fix: `Edit the files in ${run.copy} first.`,
      });
    },
  });

async function assertCommitted(run: WorkRun): Promise<void> {
  if (!(await (await import("../copy/land.ts")).hasPendingEdits(run))) return;
  throw new MapleError("not_committed", {
    kind: "conflict",
    problem: "The page does not have your latest edits yet, so it was not viewed.",
    fix: "Call commit_fix, then view it again.",
  });
}

const ACTIONS: Record<string, "read" | "view"> = {
  get_comment_context: "read",
  view_comment: "view",
  check_page: "view",
};

function inRun(run: WorkRun, tool: McpTool): McpTool {
  return {
    ...tool,
    async run(input, call) {
      const id = typeof input.id === "string" ? input.id : undefined;
      noteEvent(run, { type: "called", action: ACTIONS[tool.name] ?? "other", id });
      if (tool.name === "view_comment" || tool.name === "check_page") await assertCommitted(run);
      if (tool.name !== "resolve_comment") return tool.run(input, call);
      const { resolveInRun } = await import("./resolve.ts");
      const request = { id: String(id), sha: String(input.sha), note: String(input.note ?? "") };
      return fitComment(await resolveInRun(run, call.session, request, call.receipts));
    },
  };
}

/** Turns the server's tools into those of a run. */
export function toolsOfRun(run: WorkRun): (tools: McpTool[]) => McpTool[] {
  noteEvent(run, { type: "connected" });
  return (tools) =>
    [...tools, commitFixTool(run)].filter(({ name }) => RUN_TOOLS.includes(name)).map((tool) => inRun(run, tool));
}
