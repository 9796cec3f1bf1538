import * as z from "zod";
import { branchName, commentId, defineTool } from "../tool.ts";

export const getCommentContextTool = defineTool({
  name: "get_comment_context",
  description:
    "Get what you need to fix a comment: its file, line and code, the screenshot, the thread and the page's state.",
  input: z.object({ id: commentId, branch: branchName }),
  annotations: { readOnlyHint: true },
  run: async (input, { workspace }) => (await import("../../agent/context.ts")).commentContext(workspace, input),
});
