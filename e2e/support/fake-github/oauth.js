import { randomBytes } from "node:crypto";

const random = (bytes) => randomBytes(bytes).toString("hex");

/**
 * Device flow and refresh. A test may set `github.deviceFlow` (false turns it off), `github.pollSeconds` and
 * `github.userTokenSeconds`.
 */
export function oauthRoutes(web, github) {
  Object.assign(github, { deviceFlow: true, pollSeconds: 1, userTokenSeconds: 28_800 });
  const refreshTokens = new Map();

  function grant(login) {
    const seconds = github.userTokenSeconds;
    const permissions = { pull_requests: "write" };
    const token = github.addToken(login, { permissions, prefix: "ghu", expiresAtMs: Date.now() + seconds * 1000 });
    const refreshToken = `ghr_${random(38)}`;
    refreshTokens.set(refreshToken, { login, token });
    return { access_token: token, expires_in: seconds, refresh_token: refreshToken, token_type: "bearer" };
  }

  // A refresh token works once, and ends the token that it came with.
  function refresh({ refresh_token }) {
    const old = refreshTokens.get(refresh_token);
    if (!old) return { error: "bad_refresh_token" };
    refreshTokens.delete(refresh_token);
    github.tokens.delete(old.token);
    return grant(old.login);
  }

  function poll({ device_code }) {
    const device = github.devices.find((each) => each.deviceCode === device_code && !each.used);
    if (!device) return { error: "incorrect_device_code" };
    if (device.expiresAtMs < Date.now()) return { error: "expired_token" };
    const early = Date.now() - device.polledAtMs < device.interval * 1000;
    device.polledAtMs = Date.now();
    if (early) {
      device.interval += 5;
      return { error: "slow_down", interval: device.interval };
    }
    if (!device.login) return { error: "authorization_pending" };
    device.used = true;
    return device.deny ? { error: "access_denied" } : grant(device.login);
  }

  const endpoint = (answer) => async (c) => {
    const fields = c.req.header("content-type")?.includes("json") ? await c.req.json() : await c.req.parseBody();
    const result = fields.client_id === github.clientId ? answer(fields) : { error: "incorrect_client_credentials" };
    return c.req.header("accept")?.includes("json") ? c.json(result) : c.text(String(new URLSearchParams(result)));
  };

  web.post(
    "/login/device/code",
    endpoint(() => {
      if (!github.deviceFlow) return { error: "device_flow_disabled" };
      const userCode = `${random(2)}-${random(2)}`.toUpperCase();
      const device = { deviceCode: random(20), userCode, interval: github.pollSeconds };
      github.devices.push({ ...device, expiresAtMs: Date.now() + 900_000 });
      return {
        device_code: device.deviceCode,
        user_code: userCode,
        verification_uri: `${github.webUrl}/login/device`,
        expires_in: 900,
        interval: device.interval,
      };
    }),
  );

  web.post(
    "/login/oauth/access_token",
    endpoint((fields) => {
      if (fields.grant_type === "refresh_token") return refresh(fields);
      if (fields.grant_type === "urn:ietf:params:oauth:grant-type:device_code") return poll(fields);
      return { error: "unsupported_grant_type" };
    }),
  );
}
