import { webPage } from "../../review/hosts.ts";
import type { PageNames } from "./doubts.ts";

/** Where somebody goes once they are signed in: a preview's page, with what that says of itself, or a path here. */
export interface SignInDestination extends PageNames {
  page?: URL | undefined;
  path?: string | undefined;
}

/** The address as a path on this server, unless a browser could take it for another site's. */
export function ownPath(address: string | undefined): string | undefined {
  const base = "http://server.invalid";
  if (!address?.startsWith("/") || !URL.canParse(address, base)) return undefined;
  const { origin, pathname, search, hash } = new URL(address, base);
  return origin === base && !pathname.startsWith("//") ? pathname + search + hash : undefined;
}

/** A page's origin is not checked here. */
export function destinationIn(query: URLSearchParams): SignInDestination {
  const [address, project, branch] = ["return", "project", "branch"].map((name) => query.get(name) || undefined);
  return { page: webPage(address), path: ownPath(address), project, branch };
}

export function queryOf({ page, path, project, branch }: SignInDestination): string {
  const address = page?.href ?? path;
  if (!address) return "";
  return `?${new URLSearchParams({ return: address, ...(project && { project }), ...(branch && { branch }) })}`;
}

export const signInFor = (destination: SignInDestination) => `/sign-in${queryOf(destination)}`;
