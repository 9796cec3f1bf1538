import * as z from "zod";
import { fitComment } from "../../agent/fit.ts";
import { replyToComment } from "../../agent/reply.ts";
import { commentId, defineTool } from "../tool.ts";

export const replyToCommentTool = defineTool({
  name: "reply_to_comment",
  description:
    "Reply without resolving. Set needsAnswer to ask the reviewer a question; the comment then lets you stop.",
  input: z.object({ id: commentId, body: z.string(), needsAnswer: z.boolean().optional() }),
  annotations: { readOnlyHint: false, destructiveHint: false },
  run: async (input, { session }) => fitComment(await replyToComment(session, "agent", input)),
});
