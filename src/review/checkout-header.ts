/** The header in which a dev server's answer to `GET /context` names the worktree that it serves. */
export const CHECKOUT_HEADER = "x-maple-checkout";

/** The header in which that answer names the folder that the server runs in, from the worktree's top, URL-encoded. */
export const FOLDER_HEADER = "x-maple-folder";
