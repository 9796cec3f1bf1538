import type { CommentContext } from "../review/context.ts";
import { MapleError } from "../review/error.ts";
import { isLoopbackHost, keepsSecrets, webPage } from "../review/hosts.ts";
import { REDACTED } from "../review/secrets/mask.ts";

/** The addresses that the agent or the developer gave. Unlike a comment's own address, they can be trusted. */
export interface TrustedAddresses {
  baseUrl?: string | undefined;
  /** The preview's route: `MAPLE_URL`, unless that is a team server. */
  previewUrl?: string | undefined;
  /** Whether the comment's own address will do, as it does where only this machine can comment. */
  trustsComment: boolean;
}

export interface ReplayTarget {
  origin: string;
  /** Whether the storage state and the preview header may go there. */
  getsSecrets: boolean;
  /** Whether it is a server on this machine, and not the deployed preview. */
  local: boolean;
}

export function chooseTarget(
  commentUrl: string | undefined,
  { baseUrl, previewUrl, trustsComment }: TrustedAddresses,
): ReplayTarget {
  if (baseUrl && !webPage(baseUrl)) {
    throw new MapleError("bad_base_url", {
      kind: "invalid",
      problem: "baseUrl is not an http(s) address, or it holds a password.",
      fix: "Give your dev server's, such as http://localhost:5173.",
    });
  }
  const preview = webPage(previewUrl);
  const url = webPage(baseUrl) ?? preview ?? (trustsComment ? webPage(commentUrl) : undefined);
  if (!url) {
    throw new MapleError("no_base_url", {
      kind: "invalid",
      problem: "Maple does not know where to open this page: it opens no address on a comment's word alone.",
      fix: "Start your dev server and pass its address as baseUrl (--base-url on the command line).",
    });
  }
  const isPreview = url.origin === preview?.origin;
  const isLoopback = isLoopbackHost(url.hostname);
  return {
    origin: url.origin,
    getsSecrets: isLoopback || (isPreview && keepsSecrets(url)),
    local: isLoopback && !isPreview,
  };
}

/** A comment's page, at the target. Whatever the address holds, it cannot lead to another origin. */
export function addressAt({ origin }: ReplayTarget, commentUrl: string | undefined): string {
  const { pathname = "/", search = "", hash = "" } = webPage(commentUrl) ?? {};
  return origin + pathname + search + hash;
}

/**
 * A story's address in the Storybook at the target. A build is often served from a folder, and a dev server never is,
 * so the folder is that of `baseUrl` if it has one, the root on another local server, and otherwise the comment's own.
 */
export function storyAddressAt(target: ReplayTarget, commentUrl: string | undefined, baseUrl: string | undefined) {
  const url = webPage(commentUrl);
  const given = webPage(baseUrl)?.pathname.replace(/\/((iframe|index)(\.html)?)?$/, "");
  if (!url || !(given || (target.local && url.origin !== target.origin))) return commentUrl;
  url.pathname = `${given ?? ""}/${url.searchParams.has("id") ? "iframe.html" : ""}`;
  return url.href;
}

/** Says so if the address that a replay opens is not the reviewer's, because Maple took a secret out of it. */
export function redactionIn({ url, startUrl }: CommentContext): string | undefined {
  if (![url, startUrl].some((address) => address?.includes(REDACTED))) return undefined;
  return "Maple replaced a token or a private word in the comment's address with REDACTED, so that address may not lead to the reviewer's page. Open the page with a token of your own to check the fix.";
}
