import type { Author } from "./comment.ts";

/**
 * Whether somebody's words may start an agent: this machine's user, or a member whom a server vouches for. Every route
 * sets `provenance`, so a record without one was put there by somebody who can write to the store itself.
 */
export const isTrusted = (author: Author | undefined) =>
  (author?.provenance ?? "server") === "server" || author?.local === true;
