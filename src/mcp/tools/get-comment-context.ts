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
  async run({ part, ...input }, { session }) {
    const { commentContext } = await import("../../agent/context.ts");
    if (!part) return fitContext(await commentContext(session, input));
    const noPictures = async () => ({ images: [], hints: [] });
    return partOf((await commentContext(session, input, noPictures)).json, part);
  },
});
