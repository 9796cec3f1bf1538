import * as z from "zod/mini";
import type { Author } from "../review/comment.ts";
import { MapleError } from "../review/error.ts";
import { type ClientOptions, type GitHubClient, githubClient } from "./client.ts";

export interface RepositoryOptions extends ClientOptions {
  owner: string;
  repo: string;
}

/** One repository, as one token sees it. */
export interface GitHubRepository {
  client: GitHubClient;
  owner: string;
  /** `owner/name` */
  fullName: string;
  /** `/repos/owner/name` */
  path: string;
}

export function assertRepositoryName(owner: string, repo: string): void {
  if (/^\w[\w.-]*$/.test(owner ?? "") && /^(?!\.+$)[\w.-]+$/.test(repo ?? "")) return;
  throw new MapleError("bad_repository", {
    problem: `${JSON.stringify(`${owner}/${repo}`)} is not the name of a GitHub repository.`,
    fix: "Give the owner (MAPLE_GITHUB_OWNER) and the name (MAPLE_GITHUB_REPO) apart, as in acme and shop.",
  });
}

export function openRepository({ owner, repo, ...options }: RepositoryOptions): GitHubRepository {
  assertRepositoryName(owner, repo);
  return { client: githubClient(options), owner, fullName: `${owner}/${repo}`, path: `/repos/${owner}/${repo}` };
}

const repositorySchema = z.object({
  id: z.optional(z.number()),
  private: z.boolean(),
  permissions: z.optional(z.object({ push: z.optional(z.boolean()) })),
});

/** Throws unless the token can read the repository. */
export async function readAccess({ client, path, fullName }: GitHubRepository) {
  const found = await client.get({
    path,
    schema: repositorySchema,
    doing: `open ${fullName}`,
    needs: "Metadata: Read",
  });
  return { id: found.id, isPrivate: found.private, canPush: found.permissions?.push === true };
}

const userSchema = z.object({ login: z.string(), avatar_url: z.nullish(z.string()) });

/** Whose token it is. GitHub refuses this to an App's or a workflow's token. */
export async function currentUser(client: GitHubClient): Promise<Author> {
  const purpose = { doing: "find out whose token this is", needs: "Metadata: Read" };
  const { login, avatar_url } = await client.get({ path: "/user", schema: userSchema, ...purpose });
  return { id: login, name: login, provenance: "server", ...(avatar_url ? { avatarUrl: avatar_url } : {}) };
}
