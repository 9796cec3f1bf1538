import { appLabel } from "../../review/app.ts";
import { REDACTED } from "../../review/secrets/mask.ts";
import type { CommentFindings } from "../../review/withhold.ts";
import { address, otherApp, page, pageOf, parseAddress, storybook, storyOf } from "./page.ts";
import { recordParameterOf } from "./record-address.ts";

const REDACTED_PARAMETER = /(?<=[?&#])[^?&#]*REDACTED[^&#]*&?/g;

/** Whether nobody can be led to a comment's page from here: it is in another app, or its path lost a secret. */
export const isOutOfReach = (comment: CommentFindings) =>
  !!otherApp(comment) || pageOf(comment.context).includes(REDACTED);

/** A comment's page, with its app if that is not this one. */
export function placeNameOf(comment: CommentFindings): string {
  const app = otherApp(comment);
  const name = pageOf(comment.context);
  if (app) return `${appLabel(app)}, at ${name}`;
  const parameter = name === page.value && recordParameterOf(comment.context?.url ?? "", address.value);
  return parameter ? `${name}?${parameter}` : name;
}

/**
 * A stored address moved to this deployment, so that no comment can lead to another site or to a script. It loses the
 * parameters that were redacted, and is the home page if it is out of reach.
 */
export function onThisSite(comment: CommentFindings): URL {
  const { url = location.href } = comment.context ?? {};
  const isReachable = !isOutOfReach(comment);
  const { pathname, search, hash } = parseAddress(isReachable ? url.replace(REDACTED_PARAMETER, "") : "/") ?? location;
  const moved = Object.assign(new URL(location.href), { pathname, search, hash });
  const story = isReachable && storyOf(comment.context);
  return story && storybook ? storybook.storyAddress(story, moved) : moved;
}

export function goTo(url: string | URL): void {
  (storybook?.storyWindow ?? window).location.assign(url);
}
