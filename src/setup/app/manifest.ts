export const APP_KINDS = ["comment", "gate"] as const;
export type AppKind = (typeof APP_KINDS)[number];

export interface AppWish {
  kind: AppKind;
  /** Else the App is the signed-in person's. */
  org?: string | undefined;
  name: string;
  homepage: string;
}

// Two Apps, because a reviewer's token carries every permission of the App that they signed in to.
const APPS = {
  comment: {
    description: "Reviewers sign in with it on previews, and their comments go to the pull request under their names.",
    default_permissions: { metadata: "read", pull_requests: "write" },
  },
  gate: {
    description: "Publishes the maple/visual-review check, which holds a merge until the review is resolved.",
    default_permissions: { metadata: "read", pull_requests: "read", checks: "write" },
  },
};

/** GitHub's limit. */
const MAX_NAME_CHARS = 34;

export function defaultAppName(kind: AppKind, owner: string | undefined): string {
  const role = kind === "comment" ? " Maple comments" : " Maple gate";
  return ((owner ?? "").slice(0, MAX_NAME_CHARS - role.length) + role).trim();
}

export function manifestOf({ kind, org, name, homepage }: AppWish, redirectUrl: string) {
  return {
    name,
    url: homepage,
    ...APPS[kind],
    redirect_url: redirectUrl,
    hook_attributes: { url: homepage, active: false },
    // Only its owner can sign in to a person's private App; to an organisation's, its members can.
    public: kind === "comment" && !org,
  };
}
