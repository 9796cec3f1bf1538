import * as z from "zod";
import { fitComment } from "../../agent/fit.ts";
import { resolveComment } from "../../agent/resolve.ts";
import { commentId, defineTool } from "../tool.ts";

export const resolveCommentTool = defineTool({
  name: "resolve_comment",
  description: "Resolve a comment once its fix is checked and committed.",
  input: z.object({
    id: commentId,
    sha: z.string().trim().min(1).max(255).describe("The fix's commit; HEAD works"),
    note: z.string().optional().describe("What changed, for the reviewer"),
  }),
  annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: true },
  run: async (input, { session }) => fitComment(await resolveComment(session, "agent", input)),
});
