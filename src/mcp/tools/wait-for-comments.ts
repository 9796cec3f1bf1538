import * as z from "zod";
import { waitForComments } from "../../agent/wait.ts";
import { branchName, defineTool } from "../tool.ts";

export const waitForCommentsTool = defineTool({
  name: "wait_for_comments",
  description:
    "Wait for new comments, reopenings and replies. With no cursor, returns all unresolved comments at once. After a timeout, call again.",
  input: z.object({
    branch: branchName,
    cursor: z.string().optional().describe("From the last wait"),
    timeoutMs: z.number().optional().describe("Default 30000, at most 55000"),
  }),
  annotations: { readOnlyHint: true },
  async run(input, call) {
    const answer = await waitForComments(call.session, call, input, call.signal);
    // The answer to a cancelled call reaches nobody.
    if (!call.signal.aborted) await call.receipts.noteRead(answer.json.comments);
    return answer;
  },
});
