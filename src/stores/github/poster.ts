import type { IssueComment } from "../../github/comments.ts";
import { isDenied } from "../../github/refusal.ts";
import { currentUser } from "../../github/repository.ts";
import type { Standing } from "../../github/trust.ts";
import { MapleError } from "../../review/error.ts";
import type { LedgerSite } from "./read.ts";

export function untrustedPoster({ repository }: LedgerSite, login: string): MapleError {
  return new MapleError("untrusted_author", {
    kind: "forbidden",
    problem: `Nothing was saved: ${repository.fullName} is public, and ${login} is not on its team, so no agent would read it.`,
    fix: `Ask a maintainer for write access, or to add ${login} to MAPLE_TRUSTED_AUTHORS.`,
  });
}

/** For a public repository: refuses, before anything is written, a person whose words would not count. */
export async function assertTrustedUser(
  site: LedgerSite,
  seen?: readonly IssueComment[],
): Promise<{ login: string; standing: Standing } | undefined> {
  const user = await currentUser(site.repository.client).catch((error) => {
    // A bot has no user. Its standing shows only on what it posts.
    if (!isDenied(error)) throw error;
  });
  if (!user) return undefined;
  const standing = await site.trust.ofSelf(user.id, seen);
  if (standing === "outsider") throw untrustedPoster(site, user.id);
  return { login: user.id, standing };
}
