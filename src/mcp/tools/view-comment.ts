import * as z from "zod";
import { cutTo } from "../../agent/cut.ts";
import { roomBeside } from "../../agent/tokens.ts";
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
  async run(input, call) {
    const { viewComment } = await import("../../agent/view.ts");
    const { fitPictures } = await import("../../agent/pictures.ts");
    const { json, hints, images = [] } = await viewComment(call.workspace, input, call);
    const pictures = await fitPictures(images);
    const beside = { hints: [...hints, ...pictures.hints], images: pictures.images };
    return { json: cutTo(json, roomBeside(beside)), ...beside };
  },
});
