import * as z from "zod";
import { cutTo } from "../../agent/cut.ts";
import { roomBeside } from "../../agent/tokens.ts";
import type { OpenProject } from "../../project/open-project.ts";
import { branchName, commentId, defineTool } from "../tool.ts";

/** Only a server on the developer's own machine has this tool, since it opens a browser there. */
export const viewCommentTool = (project: () => Promise<OpenProject>) =>
  defineTool({
    name: "view_comment",
    description:
      "See the page now, as the reviewer had it: a picture, the element's box and styles against then, and whether a suggestion is met. Use it after your last edit; a resolve attaches the picture.",
    input: z.object({
      id: commentId,
      branch: branchName,
      baseUrl: z.string().optional().describe("Your dev server, such as http://localhost:5173"),
    }),
    annotations: { readOnlyHint: true },
    async run(input, call) {
      const { viewComment } = await import("../../agent/view.ts");
      const { fitPictures } = await import("../../agent/pictures.ts");
      const { json, hints, images = [] } = await viewComment(call.session, (await project()).replay, input, call);
      const pictures = await fitPictures(images);
      const beside = { hints: [...hints, ...pictures.hints], images: pictures.images };
      return { json: cutTo(json, roomBeside(beside)), ...beside };
    },
  });
