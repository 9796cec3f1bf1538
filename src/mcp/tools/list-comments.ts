import * as z from "zod";
import { jsonBytes, MAX_ANSWER_BYTES } from "../../agent/answer.ts";
import { listComments } from "../../agent/list.ts";
import { STATUSES } from "../../review/status.ts";
import { branchName, defineTool } from "../tool.ts";

export const listCommentsTool = defineTool({
  name: "list_comments",
  description: "List a branch's visual review comments, newest first. open and needs_reverify are yours to fix.",
  input: z.object({ branch: branchName, statuses: z.array(z.enum(STATUSES)).optional() }),
  annotations: { readOnlyHint: true },
  async run(input, { workspace }) {
    const answer = await listComments(workspace, input);
    if (jsonBytes(answer.json) > MAX_ANSWER_BYTES) {
      answer.hints.push('This list may be too long for your client. Narrow it with statuses, such as ["open"].');
    }
    return answer;
  },
});
