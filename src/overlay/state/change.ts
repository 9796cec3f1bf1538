import type { Comment } from "../../review/comment.ts";
import { accept } from "./comments.ts";
import { call } from "./request.ts";

export async function change(id: string, method: string, body?: object, path = ""): Promise<Comment> {
  const comment = await call<Comment>(method, `/comments/${encodeURIComponent(id)}${path}`, body);
  accept(comment);
  return comment;
}
