import type { StoreAndUser } from "../agent/session.ts";
import type { GitHubSettings } from "../config/store.ts";
import { currentUser, isDenied, openRepository } from "../github/index.ts";
import { NOBODY } from "../review/comment.ts";
import { ledgerStore } from "../stores/github/store.ts";

export function openGitHubStore(settings: GitHubSettings): StoreAndUser {
  const repository = openRepository(settings);
  const user = () =>
    currentUser(repository.client).catch((error) => {
      // GitHub names no user for a workflow's or an App's token.
      if (isDenied(error)) return NOBODY;
      throw error;
    });
  return { store: ledgerStore(repository, settings), user };
}
