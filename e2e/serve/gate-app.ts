import { createHmac } from "node:crypto";
import { startFakeGitHub } from "../support/fake-github.ts";

const SECRET = "webhook secret";

/** The stand-in for GitHub with a gate App, a server's variables for it, and its webhook. */
export async function startGateApp(given = undefined) {
  const github = given ?? (await startFakeGitHub());
  const app = github.addApp();
  const env = {
    MAPLE_GITHUB_API: github.apiUrl,
    MAPLE_GATE_APP_ID: String(app.id),
    MAPLE_GATE_PRIVATE_KEY: app.privateKey,
    MAPLE_GATE_WEBHOOK_SECRET: SECRET,
  };
  async function deliver(origin, event, payload, secret = SECRET) {
    const body = JSON.stringify({ repository: { full_name: "Acme/Shop" }, ...payload });
    const signature = `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`;
    const headers = { "content-type": "application/json", "x-github-event": event, "x-hub-signature-256": signature };
    return (await fetch(`${origin}/webhook`, { method: "POST", headers, body })).status;
  }
  return { github, env, deliver };
}

export const pushed = ({ number, branch, head }) => ({
  action: "synchronize",
  pull_request: { number, head: { ref: branch, sha: head } },
});
