import { MapleError } from "../review/error.ts";
import { keepsSecrets, webPage } from "../review/hosts.ts";

export const GITHUB_API = "https://api.github.com";

/** Refuses an address at which a secret would cross the network in the clear. */
export function assertSafeForSecrets(address: string, name: string): void {
  const url = webPage(address);
  if (url && keepsSecrets(url)) return;
  throw new MapleError("unsafe_url", {
    problem: `${name} is not an https address, or it holds a password, so Maple sends no token there.`,
    fix: "Give an address that begins with https://. Plain http works only for this machine.",
  });
}

/** Whether GitHub itself runs this API, as against a company's own Enterprise Server. */
export function isHostedByGitHub(apiUrl: string): boolean {
  return /^api\.(github\.com|[\w-]+\.ghe\.com)$/.test(new URL(apiUrl).hostname);
}

/** Where the pages and the sign-in endpoints of an API's GitHub are. */
export function webUrlOf(apiUrl = GITHUB_API): string {
  return isHostedByGitHub(apiUrl)
    ? new URL(apiUrl).origin.replace("//api.", "//")
    : apiUrl.replace(/(\/api\/v3)?\/?$/, "");
}
