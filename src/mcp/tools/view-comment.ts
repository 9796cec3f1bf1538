import * as z from "zod";
import { branchName, commentId, defineTool } from "../tool.ts";

export const viewCommentTool = defineTool({
  name: "view_comment",
  description:
    "See the page now, as the reviewer had it: a picture, and the element's box and styles against then. Use it after your last edit; a resolve attaches the picture.",
  input: z.object({
    id: commentId,
    branch: branchName,
    baseUrl: z.string().optional().describe("Your dev server, such as http://localhost:5173"),
  }),
  annotations: { readOnlyHint: true },
  run: async (input, call) => (await import("../../agent/view.ts")).viewComment(call.workspace, input, call),
});
