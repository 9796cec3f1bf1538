import * as z from "zod/mini";
import { oneLine } from "../review/describe.ts";
import { MapleError } from "../review/error.ts";
import { assertSafeForSecrets, webUrlOf } from "./address.ts";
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
const grantSchema = z.object({
  access_token: z.string(),
  expires_in: z.optional(z.number()),
  refresh_token: z.optional(z.string()),
});

const errorSchema = z.object({ error: z.string(), interval: z.optional(z.number()) });

export type Grant = z.infer<typeof grantSchema>;
export type OAuthError = z.infer<typeof errorSchema>;

const AGAIN = "Start signing in again.";
const CHECK_ID = "Check that MAPLE_GITHUB_CLIENT_ID is the App's client ID, not its App ID.";

const EXPLAINED: Record<string, ["unauthenticated" | "broken", string, string]> = {
  expired_token: ["unauthenticated", "the code has expired", AGAIN],
  incorrect_device_code: ["unauthenticated", "GitHub no longer knows the code", AGAIN],
  access_denied: ["unauthenticated", "it was cancelled on GitHub", AGAIN],
  incorrect_client_credentials: ["broken", "GitHub knows no App with this client ID", CHECK_ID],
  device_flow_disabled: ["broken", "the App has device flow turned off", "Tick 'Enable Device Flow' in its settings."],
};

export function signInError({ error }: OAuthError): MapleError {
  const [kind, cause, fix] = (Object.hasOwn(EXPLAINED, error) && EXPLAINED[error]) || [
    "broken",
    `GitHub answered ${oneLine(error, 80)}`,
    CHECK_ID,
  ];
  return new MapleError("sign_in_failed", { kind, problem: `You are not signed in: ${cause}.`, fix });
}

async function post<Value>(app: OAuthApp, path: string, schema: z.ZodMiniType<Value>, fields: object) {
  const web = webUrlOf(app.apiUrl);
  assertSafeForSecrets(web, "MAPLE_GITHUB_API");
  const body = { client_id: app.clientId, ...fields };
  const headers = { accept: "application/json" };
  const { status, json, message } = await exchange({
    method: "POST",
    url: web + path,
    headers,
    body,
    fetch: app.fetch,
  });
  // These endpoints report most errors with a 200.
  const parsed = z.union([schema, errorSchema]).safeParse(json);
  if (parsed.success) return parsed.data;
  if (status === 404) return { error: "incorrect_client_credentials" };
  if (message.includes("device_flow_disabled")) return { error: "device_flow_disabled" };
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

/** Exchanges a device code, a web flow's code or a refresh token for a user's token. */
export function requestGrant(app: OAuthApp, fields: Record<string, string>): Promise<Grant | OAuthError> {
  return post(app, "/login/oauth/access_token", grantSchema, fields);
}
