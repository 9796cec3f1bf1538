import { expect, it, onTestFinished, vi } from "vitest";
import { previewEnv } from "../e2e/github/preview.ts";
import { startFakeGitHub } from "../e2e/support/fake-github.ts";
import { listen } from "../e2e/support/listen.ts";
import { handler } from "./preview-route.ts";

it.each([
  { base: "", path: "", env: {} },
  { base: "/shop/en", path: "/shop/en", env: {} },
  { base: "/shop", path: "", env: { __NEXT_ROUTER_BASEPATH: "/shop" } },
])("starts a sign-in under the base path $base, with a cookie for that path", async ({ base, path, env }) => {
  const github = await startFakeGitHub();
  for (const [name, value] of Object.entries(previewEnv(github, env))) vi.stubEnv(name, value as string);
  onTestFinished(() => void vi.unstubAllEnvs());
  const origin = await listen(handler);
  const answer = await fetch(`${origin}${path}/api/maple/auth/github`, {
    method: "POST",
    headers: { origin, "content-type": "application/json" },
    body: "{}",
  });
  expect(answer.status).toBe(200);
  expect(answer.headers.get("set-cookie")).toContain(`Path=${base}/api/maple`);
});
