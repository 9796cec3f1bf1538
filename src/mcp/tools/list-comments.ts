import * as z from "zod";
import { fitList } from "../../agent/fit.ts";
import { listComments } from "../../agent/list.ts";
import { STATUSES } from "../../review/status.ts";
import { branchName, commentId, defineTool } from "../tool.ts";

export const listCommentsTool = defineTool({
  name: "list_comments",
  description: "List a branch's visual review comments, newest first. open and needs_reverify are yours to fix.",
  input: z.object({
    branch: branchName,
    statuses: z.array(z.enum(STATUSES)).optional(),
    after: commentId.optional().describe("The last id of the page before"),
  }),
  annotations: { readOnlyHint: true },
  async run(input, { session, receipts }) {
    const page = fitList(await listComments(session, input));
    await receipts.noteRead(page.json);
    return page;
  },
});
