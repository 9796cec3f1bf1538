export const GITHUB_API = "https://api.github.com";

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
