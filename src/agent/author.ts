import type { Author } from "../review/comment.ts";
import type { ToolSession } from "./session.ts";

export type Actor = "agent" | "person";

export async function authorFor(session: ToolSession, actor: Actor): Promise<Author> {
  const user = await session.user();
  if (actor === "person") return user;
  return user.provenance === "guest"
    ? { id: "agent", name: "Agent", provenance: "server", agent: true }
    : { ...user, agent: true };
}
