import { RecentMap } from "../../github/recent.ts";
import type { Credential } from "../../github/refusal.ts";
import { readAccess } from "../../github/repository.ts";
import type { Author } from "../../review/comment.ts";
import { assertTrustedUser } from "../../stores/github/poster.ts";
import type { Site } from "../../stores/github/read.ts";
import { openSite, storeOn } from "../../stores/github/store.ts";
import type { MediaStore, Store } from "../../stores/store.ts";
import type { GitHubHandlerOptions } from "../options.ts";

/** The repository as one caller's token reaches it. It is kept between requests for the sake of its ETags. */
export interface Caller {
  site: Site;
  store: Store;
  media: MediaStore | undefined;
  user?: Author;
}

const credential: Credential = {
  name: "your GitHub sign-in",
  renew: "Sign in again.",
  grant: (permission) =>
    `Check that your account has access to the repository, and that Maple's GitHub App is installed on it with '${permission}'.`,
};

export function bearerOf(request: Request): string | undefined {
  return /^(?:Bearer|token) +(\S+)$/i.exec(request.headers.get("authorization") ?? "")?.[1];
}

/** Anybody with a GitHub account can sign in, and the media store has credentials of its own, so it must ask. */
function guarded(media: MediaStore, site: Site): MediaStore {
  return {
    connector: media.connector,
    async put(branch, image) {
      if (!(await readAccess(site.repository)).isPrivate) await assertTrustedUser(site);
      return media.put(branch, image);
    },
    async get(key) {
      await readAccess(site.repository);
      return media.get(key);
    },
  };
}

export function callers({ github, media, pullRequest }: GitHubHandlerOptions): (token: string) => Caller {
  const { owner, repo, apiUrl, trustedAuthors } = github;
  const known = new RecentMap<string, Caller>(100);
  function open(token: string): Caller {
    const site = openSite({ owner, repo, apiUrl, trustedAuthors, token, credential });
    return { site, store: storeOn(site, pullRequest), media: media && guarded(media, site) };
  }
  return (token) => {
    const caller = known.get(token) ?? open(token);
    known.set(token, caller);
    return caller;
  };
}
