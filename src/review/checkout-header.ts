/** The header in which a dev server's answer to `GET /context` names the worktree that it serves. */
export const CHECKOUT_HEADER = "x-maple-checkout";
