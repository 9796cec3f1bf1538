import * as z from "zod";
import { fitComment } from "../../agent/fit.ts";
import { commentId, defineTool } from "../tool.ts";

export const resolveCommentTool = defineTool({
  name: "resolve_comment",
  description:
    "Resolve a comment once its fix is checked and committed. It is refused once if the comment has changed since you read it, or the commit seems to lack the fix.",
  input: z.object({
    id: commentId,
    sha: z.string().trim().min(1).max(255).describe("The fix's commit; HEAD works"),
    note: z.string().optional().describe("What changed, for the reviewer"),
  }),
  annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: true },
  async run(input, { session, receipts }) {
    const { resolveComment } = await import("../../agent/resolve.ts");
    return fitComment(await resolveComment(session, { actor: "agent", receipts }, input));
  },
});
