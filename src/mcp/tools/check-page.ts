import * as z from "zod";
import type { OpenProject } from "../../project/open-project.ts";
import { branchName, commentId, defineTool } from "../tool.ts";

/** Only a server on the developer's own machine has this tool, since it opens a browser there. */
export const checkPageTool = (project: () => Promise<OpenProject>) =>
  defineTool({
    name: "check_page",
    description:
      "Check a comment's page, or a url, on a phone and a desktop, light and dark, with real, empty, long, many and failing data. Reports the faults that are new since its first check, so call it before and after you change layout or colours.",
    input: z.object({
      id: commentId.optional(),
      url: z.string().optional().describe("In place of id"),
      branch: branchName,
      baseUrl: z.string().optional().describe("Your dev server"),
    }),
    annotations: { readOnlyHint: true },
    async run(input, call) {
      const { checkForAgent } = await import("../../agent/check/for-agent.ts");
      const { checkout, replay } = await project();
      return checkForAgent({ ...call.session, checkout }, replay, input, call);
    },
  });
