import { oneLine } from "../review/describe.ts";
import { isMapleError, MapleError } from "../review/error.ts";

/** How messages name a token to its holder, and what they tell the holder to do about it. */
export interface TokenWording {
  /** As in "GITHUB_TOKEN" or "your sign-in". */
  name: string;
  /** The cure when GitHub no longer accepts it. */
  renew: string;
  /** The cure when it lacks a permission. */
  grant(permission: string): string;
  /** The cure when an organisation's SAML single sign-on refuses it. By default that for a personal token. */
  passSaml?: string;
}

export function tokenCalled(name: string): TokenWording {
  return {
    name,
    renew: `It has expired or was revoked: put a new token in ${name}.`,
    grant: (permission) => `Give ${name} access to the repository, with the permission '${permission}'.`,
  };
}

/** What a request is for, so that its failure can be explained. */
export interface CallPurpose {
  /** Completes "Maple could not…". */
  doing: string;
  /** The permission that it takes, as GitHub's settings name it. */
  needs: string;
}

/** GitHub's answer. The status is 0 where there was none. */
export interface GitHubRefusal {
  status: number;
  message: string;
  /** Set when it is a rate limit: how long until it lifts. */
  retryInMs?: number | undefined;
}

type Explanation = Pick<MapleError, "code" | "kind" | "fix">;

function samlCure({ name, passSaml }: TokenWording): string {
  const forPersonalToken = `Authorise ${name} for the organisation with "Configure SSO" in GitHub's token settings. If it comes from gh, sign in to the organisation and run \`gh auth refresh\`.`;
  return `The organisation requires SAML single sign-on. ${passSaml ?? forPersonalToken}`;
}

function explain(refusal: GitHubRefusal, { needs }: CallPurpose, token: TokenWording): Explanation {
  const { status, message, retryInMs } = refusal;
  if (retryInMs !== undefined) {
    const seconds = Math.ceil(retryInMs / 1000);
    const wait = seconds > 90 ? `${Math.ceil(seconds / 60)} minutes` : `${seconds} s`;
    const fix = `The rate limit for ${token.name} is spent. Try again in ${wait}.`;
    return { code: "github_rate_limited", kind: "rate_limited", fix };
  }
  if (status === 401) {
    const fix = `GitHub rejected ${token.name}. ${token.renew}`;
    return { code: "github_unauthenticated", kind: "unauthenticated", fix };
  }
  if (status === 403) {
    const fix = /\bSAML\b/.test(message) ? samlCure(token) : token.grant(needs);
    return { code: "github_forbidden", kind: "forbidden", fix };
  }
  if (status === 404 || status === 410) {
    const causes = `Either it is gone, the owner or repository is misspelt, or it is hidden from ${token.name}.`;
    return { code: "github_not_found", kind: "not_found", fix: `${causes} ${token.grant(needs)}` };
  }
  if (status >= 300 && status < 400) {
    const fix = "Maple follows no redirect to another origin. Set MAPLE_GITHUB_API to the API's own address.";
    return { code: "github_redirected", kind: "unavailable", fix };
  }
  if (status >= 400 && status < 500) {
    const fix = "GitHub did not accept the request. Correct what it names, then try again.";
    return { code: "github_refused", kind: "conflict", fix };
  }
  const fix = "GitHub may be down: try again in a moment. If it lasts, check the network and MAPLE_GITHUB_API.";
  return { code: "github_unavailable", kind: "unavailable", fix };
}

export function refusalError(refusal: GitHubRefusal, purpose: CallPurpose, token: TokenWording): MapleError {
  const { code, kind, fix } = explain(refusal, purpose, token);
  const { status } = refusal;
  const answer = status ? `GitHub answered ${status}` : "GitHub did not answer";
  const problem = `Maple could not ${purpose.doing}: ${answer} (${oneLine(refusal.message, 200)}).`;
  return Object.assign(new MapleError(code, { kind, problem, fix }), { status });
}

/** The HTTP status with which GitHub refused, if that is what the error is. */
export function statusOf(error: unknown): number | undefined {
  return isMapleError(error) && "status" in error && typeof error.status === "number" ? error.status : undefined;
}

/** Whether GitHub said "not you" or "no such thing". A rate limit, which can also be a 403, is neither. */
export function isDenied(error: unknown): error is MapleError {
  return isMapleError(error) && (error.code === "github_forbidden" || error.code === "github_not_found");
}

/** Whether the request may or may not have taken effect, and is worth another try. */
export function isUnanswered(error: unknown): boolean {
  return isMapleError(error) && error.code === "github_unavailable";
}

/** For `catch`, where something that is not there is an expected outcome. */
export function ifMissing(error: unknown): undefined {
  if (statusOf(error) === 404) return undefined;
  throw error;
}
