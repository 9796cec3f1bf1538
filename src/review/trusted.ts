import type { Author } from "./comment.ts";

/** Whether somebody's words may start an agent: this machine's user, or a member whom a server vouches for. */
export const isTrusted = (author: Author | undefined) => author?.provenance === "server" || author?.local === true;
