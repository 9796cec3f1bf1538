import type { ServeSettings } from "../../config/serve.ts";
import { openPulls } from "../../github/pulls.ts";
import { MapleError } from "../../review/error.ts";
import { openSite, storeOn } from "../../stores/github/store.ts";
import { ownerAndRepo, type Project } from "./registry.ts";
import { type BranchSummary, countComments, type Reviews } from "./storage.ts";

function cannotImport(): never {
  throw new MapleError("cannot_import", {
    problem: "Nothing was imported: on GitHub a comment's id is made from its pull request, so others cannot be kept.",
    fix: "Import into a server that keeps comments in files or PostgreSQL.",
  });
}

/** Comments on the project's pull requests. GitHub has no place for pictures, so they stay with `own`. */
export function githubReviews(
  settings: ServeSettings,
  token: string,
  { id, repository }: Project,
  own: Reviews,
): Reviews {
  if (!repository) {
    throw new MapleError("no_repository", {
      problem: `This server keeps comments on GitHub, and the project ${id} has no repository.`,
      fix: `Give it one: maple serve project add ${id} --repo owner/name`,
    });
  }
  const { githubApi: apiUrl, trustedAuthors } = settings;
  const site = openSite({ ...ownerAndRepo(repository), token, apiUrl, trustedAuthors });
  const store = storeOn(site);
  return {
    ...own,
    store,
    restore: cannotImport,
    restoreImage: cannotImport,

    async branches() {
      const summaries: BranchSummary[] = [];
      // One at a time, as GitHub asks.
      for (const branch of new Set((await openPulls(site.repository)).map(({ head }) => head.ref))) {
        const { comments, approvals, unreadable } = await store.read(branch);
        const changedAt = comments
          .map((comment) => comment.changedAt ?? comment.createdAt ?? "")
          .sort()
          .at(-1);
        if (comments.length + approvals.length > 0 || unreadable)
          summaries.push({ branch, ...countComments(comments), changedAt });
      }
      return summaries;
    },
  };
}
