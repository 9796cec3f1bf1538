import { generateKeyPairSync } from "node:crypto";
import { createEmulator } from "emulate";
import { expect, it, onTestFinished } from "vitest";
import { createMapleHandler } from "../../dist/route.js";
import { githubStore } from "../../dist/stores/github.js";
import { freePort } from "../../scripts/free-port.js";
import { asInstallation } from "../../src/github/app.ts";
import { runBin } from "../support/bins.ts";
import { tempRepo } from "../support/repo.ts";

it("makes the emulator's branch protection refuse the merge, and then allow it", async () => {
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const key = privateKey.export({ type: "pkcs1", format: "pem" });
  const installations = [{ installation_id: 101, account: "acme", repository_selection: "all" }];
  const github = {
    users: [{ login: "acme" }],
    repos: [{ owner: "acme", name: "shop", auto_init: true, private: true }],
    apps: [
      { app_id: 1, slug: "gate", name: "gate", private_key: key, permissions: { checks: "write" }, installations },
    ],
  };
  const port = await freePort();
  const emulator = await createEmulator({
    service: "github",
    port,
    seed: { tokens: { owner: { login: "acme" } }, github },
  });
  onTestFinished(() => emulator.close());
  const apiUrl = `http://127.0.0.1:${port}`;
  async function api(method, path, body) {
    const headers = { authorization: "Bearer owner", "content-type": "application/json" };
    const response = await fetch(`${apiUrl}/repos/acme/shop${path}`, { method, headers, body: JSON.stringify(body) });
    return { status: response.status, ...(await response.json()) };
  }
  const { object } = await api("GET", "/git/ref/heads/main");
  await api("POST", "/git/refs", { ref: "refs/heads/feature", sha: object.sha });
  await api("PUT", "/contents/page.html", { message: "Add a page", content: btoa("<h1>"), branch: "feature" });
  const { number, head } = await api("POST", "/pulls", { title: "A page", head: "feature", base: "main" });
  await api("PUT", "/branches/main/protection", {
    required_status_checks: { strict: false, contexts: ["maple/visual-review"] },
    enforce_admins: true,
    required_pull_request_reviews: null,
    restrictions: null,
  });

  const store = githubStore({ owner: "acme", repo: "shop", apiUrl, token: "owner" });
  const route = createMapleHandler({ store, branch: "feature", user: () => ({ id: "acme", name: "Reviewer" }) });
  const init = { method: "POST", headers: { "content-type": "application/json" }, body: '{"body":"Fix","anchor":{}}' };
  const { id } = await (await route(new Request("http://localhost/api/maple/comments", init))).json();

  const env = {
    MAPLE_GITHUB_OWNER: "acme",
    MAPLE_GITHUB_REPO: "shop",
    MAPLE_GITHUB_API: apiUrl,
    GITHUB_TOKEN: "owner",
    MAPLE_GATE_APP_ID: "1",
    MAPLE_GATE_TOKEN: await asInstallation({ appId: 1, installationId: 101, privateKey: key, apiUrl }).token(),
  };
  const maple = (...args) => runBin("maple", args, { cwd: tempRepo().dir, env });
  expect(await maple("gate", "--publish")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("1 review comment"),
  });
  expect(await api("PUT", `/pulls/${number}/merge`, {})).toMatchObject({
    status: 422,
    message: expect.stringMatching(/check/i),
  });

  expect((await maple("resolve", id, "--sha", head.sha)).code).toBe(0);
  expect(await api("PUT", `/pulls/${number}/merge`, {})).toMatchObject({ status: 200, merged: true });
});
