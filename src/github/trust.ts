import * as z from "zod/mini";
import type { IssueComment } from "./comments.ts";
import { RecentMap } from "./recent.ts";
import { ifMissing, isDenied, statusOf } from "./refusal.ts";
import { type GitHubRepository, readAccess } from "./repository.ts";

/**
 * Whether somebody's words count on a public repository. `listed` counts only where MAPLE_TRUSTED_AUTHORS says so,
 * and `unknown` means that GitHub refused to say.
 */
export type Standing = "trusted" | "listed" | "outsider" | "unknown";

export interface Trust {
  /** Of a comment's poster. */
  ofPoster(comment: IssueComment): Promise<Standing>;
  /** Of the token's own user, before they have posted. `seen` may hold earlier comments of theirs. */
  ofSelf(login: string, seen?: readonly IssueComment[]): Promise<Standing>;
}

const INSIDERS = ["OWNER", "MEMBER", "COLLABORATOR"];
const CAN_WRITE = ["admin", "maintain", "write"];
/** How long a permission that was given or taken away can go unnoticed. */
const REMEMBER_MS = 60_000;
/** A refusal has no ETag, so asking again costs rate limit. */
const REMEMBER_REFUSAL_MS = 600_000;

const permissionSchema = z.object({ permission: z.string() });
const nothing = z.unknown();

/** For a public repository. On a private one, whoever can comment is trusted. */
export function trustIn(repository: GitHubRepository, trustedAuthors: readonly string[] = []): Trust {
  const { client, path, owner, fullName } = repository;
  const listed = new Set(trustedAuthors.map((login) => login.toLowerCase()));
  const known = new RecentMap<string, { standing: Standing; untilMs: number }>(1000);

  async function askPermission(login: string): Promise<{ standing: Standing; forMs: number }> {
    try {
      const { permission } = await client.get({
        path: `${path}/collaborators/${encodeURIComponent(login)}/permission`,
        schema: permissionSchema,
        doing: `check whether ${login} can write to ${fullName}`,
        needs: "Metadata: Read",
      });
      return { standing: CAN_WRITE.includes(permission) ? "trusted" : "outsider", forMs: REMEMBER_MS };
    } catch (error) {
      if (!isDenied(error)) throw error;
      // 404 is GitHub's answer for a bot or a deleted account.
      return { standing: statusOf(error) === 404 ? "outsider" : "unknown", forMs: REMEMBER_REFUSAL_MS };
    }
  }

  async function byPermission(login: string): Promise<Standing> {
    const remembered = known.get(login);
    if (remembered && remembered.untilMs > client.clock.now()) return remembered.standing;
    const { standing, forMs } = await askPermission(login);
    known.set(login, { standing, untilMs: client.clock.now() + forMs });
    return standing;
  }

  async function ofLogin(login: string): Promise<Standing> {
    const standing = await byPermission(login);
    return standing !== "trusted" && listed.has(login.toLowerCase()) ? "listed" : standing;
  }

  // Private members see themselves as members, but the gate's token does not, so only public membership counts.
  function isPublicMember(login: string): Promise<boolean | undefined> {
    const call = { doing: `check whether ${login} is a member of ${owner}`, needs: "Metadata: Read", schema: nothing };
    const members = `/orgs/${owner}/public_members/${encodeURIComponent(login)}`;
    return client.send("GET", { path: members, ...call }).then(() => true, ifMissing);
  }

  return {
    async ofPoster({ user, author_association }) {
      if (INSIDERS.includes(author_association ?? "")) return "trusted";
      return user ? ofLogin(user.login) : "outsider";
    },
    async ofSelf(login, seen = []) {
      const collaborates = seen.some(
        (comment) => comment.user?.login === login && comment.author_association === "COLLABORATOR",
      );
      if (collaborates || login.toLowerCase() === owner.toLowerCase()) return "trusted";
      const standing = await ofLogin(login);
      if (standing === "trusted" || standing === "listed") return standing;
      if (standing === "unknown" && (await readAccess(repository)).canPush) return "trusted";
      return (await isPublicMember(login)) ? "trusted" : "outsider";
    },
  };
}
