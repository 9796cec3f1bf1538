import * as z from "zod/mini";
import { listAll, listUpTo } from "./paging.ts";
import { ifMissing, isDenied, statusOf } from "./refusal.ts";
import type { GitHubRepository } from "./repository.ts";

/** In UTF-16 units, which is safe whether GitHub counts characters or bytes. */
export const MAX_BODY_CHARS = 65_536;

const commentSchema = z.object({
  id: z.number(),
  body: z.nullish(z.string()),
  html_url: z.optional(z.string()),
  /** Null once the account is deleted. */
  user: z.nullish(z.object({ login: z.string() })),
  author_association: z.nullish(z.string()),
});
const commentsSchema = z.array(commentSchema);

/** A comment in a pull request's conversation. */
export type IssueComment = z.infer<typeof commentSchema>;

export type Conversation = ReturnType<typeof conversation>;

export function conversation({ client, path, fullName }: GitHubRepository, number: number) {
  const where = `${fullName}#${number}`;
  const reading = { doing: `read the comments on ${where}`, needs: "Pull requests: Read" };
  const writing = { doing: `save the change to ${where}`, needs: "Pull requests: Read and write" };
  const all = `${path}/issues/${number}/comments`;
  const one = (id: number) => ({ path: `${path}/issues/comments/${id}`, schema: commentSchema });
  const get = (id: number) => client.send("GET", { ...one(id), ...reading }).catch(ifMissing);

  /**
   * Edits a comment, unless it has been changed or deleted since it was read. GitHub has no conditional write, so a
   * change that is made between the last look and the edit is still overwritten.
   */
  async function editUnchanged(read: { id: number; body: string }, body: string): Promise<void> {
    const changed = new Error("The comment has changed.");
    async function precondition() {
      if ((await get(read.id))?.body !== read.body) throw changed;
    }
    await client.send("PATCH", { ...one(read.id), ...writing, precondition }, { body }).catch((error) => {
      if (error !== changed) throw error;
    });
  }

  return {
    list: () => listAll(client, { path: all, schema: commentsSchema, ...reading }),
    get,
    editUnchanged,
    post: (body: string) => client.send("POST", { path: all, schema: commentSchema, ...writing }, { body }),
    edit: (id: number, body: string) => client.send("PATCH", { ...one(id), ...writing }, { body }),
    remove: (id: number) => client.send("DELETE", { ...one(id), schema: z.unknown(), ...writing }),
  };
}

/** The posts on all of a repository's pull requests and issues, open or closed, that were written or edited since a time. */
export function postsSince({ client, path, fullName }: GitHubRepository, sinceMs: number, maxPages: number) {
  const since = new Date(sinceMs).toISOString().replace(/\.\d+/, "");
  const purpose = { doing: `read the comments in ${fullName}`, needs: "Pull requests: Read" };
  return listUpTo(
    client,
    { path: `${path}/issues/comments?since=${since}`, schema: commentsSchema, ...purpose },
    maxPages,
  );
}

/** GitHub lists no fine-grained token's permissions, but it checks them before it refuses a comment with no text. */
export async function canComment(repository: GitHubRepository, number: number): Promise<boolean> {
  const { client, path } = repository;
  const purpose = { doing: `write to #${number}`, needs: "Pull requests: Read and write" };
  try {
    await client.send("POST", { path: `${path}/issues/${number}/comments`, schema: z.unknown(), ...purpose }, {});
  } catch (error) {
    if (isDenied(error)) return false;
    if (statusOf(error) !== 422) throw error;
  }
  return true;
}
