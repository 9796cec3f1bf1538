import * as z from "zod/mini";
import { oneLine } from "../review/describe.ts";
import { MapleError } from "../review/error.ts";
import { assertSafeForSecrets } from "../review/hosts.ts";
import { webUrlOf } from "./address.ts";
import { exchange } from "./exchange.ts";

export interface OAuthApp {
  clientId: string;
  apiUrl?: string | undefined;
  fetch?: typeof fetch | undefined;
}

const deviceCodeSchema = z.object({
  device_code: z.string(),
  user_code: z.string(),
  verification_uri: z.string(),
  expires_in: z.number(),
  interval: z.number(),
});

/** An App can opt out of expiry, and then there is only the token. */
const userTokenSchema = z.object({
  access_token: z.string(),
  expires_in: z.optional(z.number()),
  refresh_token: z.optional(z.string()),
});

const errorSchema = z.object({ error: z.string(), interval: z.optional(z.number()) });

export type UserToken = z.infer<typeof userTokenSchema>;
type OAuthError = z.infer<typeof errorSchema>;

const AGAIN = "Start signing in again.";
const CHECK_ID = "Check that MAPLE_GITHUB_CLIENT_ID is the App's client ID, not its App ID.";

interface Explanation {
  kind: "unauthenticated" | "broken";
  cause: string;
  fix: string;
}

const EXPLAINED = new Map<string, Explanation>([
  ["expired_token", { kind: "unauthenticated", cause: "the code has expired", fix: AGAIN }],
  ["incorrect_device_code", { kind: "unauthenticated", cause: "GitHub no longer knows the code", fix: AGAIN }],
  ["access_denied", { kind: "unauthenticated", cause: "it was cancelled on GitHub", fix: AGAIN }],
  ["incorrect_client_credentials", { kind: "broken", cause: "GitHub knows no App with this client ID", fix: CHECK_ID }],
  [
    "device_flow_disabled",
    { kind: "broken", cause: "the App has device flow turned off", fix: "Tick 'Enable Device Flow' in its settings." },
  ],
]);

export function signInError({ error }: OAuthError): MapleError {
  const unknown: Explanation = { kind: "broken", cause: `GitHub answered ${oneLine(error, 80)}`, fix: CHECK_ID };
  const { kind, cause, fix } = EXPLAINED.get(error) ?? unknown;
  return new MapleError("sign_in_failed", { kind, problem: `You are not signed in: ${cause}.`, fix });
}

async function post<Value>(app: OAuthApp, path: string, schema: z.ZodMiniType<Value>, fields: object) {
  const web = webUrlOf(app.apiUrl);
  assertSafeForSecrets(web, "MAPLE_GITHUB_API");
  const body = { client_id: app.clientId, ...fields };
  const headers = { accept: "application/json" };
  const { status, json } = await exchange({ method: "POST", url: web + path, headers, body, fetch: app.fetch });
  if (status === 404) return { error: "incorrect_client_credentials" };
  // These endpoints report most errors with a 200, and a few with a 400.
  const parsed = z.union([schema, errorSchema]).safeParse(json);
  if (parsed.success && status <= 400) return parsed.data;
  throw new MapleError("sign_in_unavailable", {
    kind: status === 429 ? "rate_limited" : "unavailable",
    problem: `Signing in failed: GitHub ${status ? `answered ${status}` : "did not answer"}.`,
    fix: "Try again in a minute.",
  });
}

export async function startDeviceFlow(app: OAuthApp): Promise<z.infer<typeof deviceCodeSchema>> {
  const answer = await post(app, "/login/device/code", deviceCodeSchema, {});
  if ("error" in answer) throw signInError(answer);
  return answer;
}

const requestToken = (app: OAuthApp, fields: Record<string, string>) =>
  post(app, "/login/oauth/access_token", userTokenSchema, fields);

type DeviceFlowState =
  | { status: "pending"; interval: number | undefined }
  | { status: "linked"; token: UserToken }
  | { status: "failed"; error: MapleError };

/** Asks once whether the person has entered the code yet. */
export async function pollDeviceFlow(app: OAuthApp, deviceCode: string): Promise<DeviceFlowState> {
  const grantType = "urn:ietf:params:oauth:grant-type:device_code";
  const answer = await requestToken(app, { grant_type: grantType, device_code: deviceCode });
  if (!("error" in answer)) return { status: "linked", token: answer };
  const waiting = ["authorization_pending", "slow_down"].includes(answer.error);
  return waiting ? { status: "pending", interval: answer.interval } : { status: "failed", error: signInError(answer) };
}

/** Undefined if GitHub refuses the refresh token, which works only once. */
export async function renewUserToken(app: OAuthApp, refreshToken: string): Promise<UserToken | undefined> {
  const answer = await requestToken(app, { grant_type: "refresh_token", refresh_token: refreshToken });
  return "error" in answer ? undefined : answer;
}
