import * as z from "zod";
import { ABOUT_MAPLE, FEEDBACK_ONLY, TOOLS, WHEN_TO_ASK, WHICH_TO_FIX } from "../../mcp/server.ts";
import type { McpTool } from "../../mcp/tool.ts";
import { getCommentContextTool } from "../../mcp/tools/get-comment-context.ts";
import { resolveCommentTool } from "../../mcp/tools/resolve-comment.ts";

// Claude Code cuts this at 2 KB.
export const HTTP_INSTRUCTIONS = `${ABOUT_MAPLE} Name the branch that you are working on, unless this server's address does.

${WHICH_TO_FIX}
1. Read: get_comment_context gives the file and line, the screenshot and the page's state. code is where the fix goes. For a comment about all such elements, edit definedAt; for one of many uses, usedAt; for the look, search for the selectors in rules or the names in variables.
2. Fix the code, and check the fix as well as you can.
3. Commit and push, then resolve_comment with that commit's hash and a short note.

${WHEN_TO_ASK}

${FEEDBACK_ONLY}`;

const DESCRIPTIONS: Record<string, string> = {
  [getCommentContextTool.name]:
    "Get what you need to fix a comment: its file and line, the screenshot and a close-up, the thread and the page's state.",
  [resolveCommentTool.name]:
    "Resolve a comment once its fix is checked, committed and pushed. It is refused once if the comment has changed since you read it, or the reviewer has seen that commit.",
};

const ARGUMENTS: Record<string, string> = {
  branch: "The branch that you are working on. Default: the one in this server's address",
  sha: "The hash of the fix's commit, as git rev-parse HEAD prints it",
};

function reworded(tool: McpTool): McpTool {
  const shape = Object.entries(tool.input.shape).map(([name, schema]) => [
    name,
    ARGUMENTS[name] ? schema.describe(ARGUMENTS[name]) : schema,
  ]);
  const description = DESCRIPTIONS[tool.name] ?? tool.description;
  return { ...tool, description, input: z.object(Object.fromEntries(shape)) };
}

/** The stdio server's tools, in words that hold where Maple has no checkout. */
export const HTTP_TOOLS = TOOLS.map(reworded);
