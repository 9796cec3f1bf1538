import * as z from "zod";
import { fitContext } from "../../agent/fit.ts";
import { partOf } from "../../agent/parts.ts";
import { branchName, commentId, defineTool } from "../tool.ts";

export const getCommentContextTool = defineTool({
  name: "get_comment_context",
  description:
    "Get what you need to fix a comment: its file, line and code, the screenshot and a close-up, the thread and the page's state.",
  input: z.object({
    id: commentId,
    branch: branchName,
    part: z.number().optional().describe("From 1, to read what was left out for length"),
  }),
  annotations: { readOnlyHint: true },
  async run({ part, ...input }, { session, receipts }) {
    const { commentContext } = await import("../../agent/context.ts");
    const noPictures = async () => ({ images: [], hints: [] });
    const context = await commentContext(session, input, part ? noPictures : undefined);
    const answer = part ? partOf(context.json, part) : fitContext(context);
    // All of it counts as read, since an answer that leaves something out says how to get the rest.
    if (!part || part === 1) await receipts.noteRead([context.stored]);
    return answer;
  },
});
