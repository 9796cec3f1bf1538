import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { previewEnv, startPreview } from "../github/preview.ts";
import { runBin, startBin } from "../support/bins.ts";
import { useBrowser } from "../support/browser.ts";
import { startFakeGitHub } from "../support/fake-github.ts";
import { listen } from "../support/listen.ts";
import { tempDir } from "../support/repo.ts";

const newPage = useBrowser();

it.each([
  ["comment", { metadata: "read", pull_requests: "write" }, /Enable Device Flow.*MAPLE_GITHUB_CLIENT_ID=Iv1\.new/s],
  [
    "gate",
    { metadata: "read", pull_requests: "read", checks: "write" },
    /MAPLE_GATE_APP_ID --body 7.*gate-app-7\.pem/s,
  ],
])("registers the %s App with its least permissions, and says what is left", async (kind, permissions, steps) => {
  let manifest;
  const app = {
    id: 7,
    slug: "acme-maple",
    html_url: "https://github.test/apps/a",
    client_id: "Iv1.new",
    pem: "PRIVATE-KEY-TEXT",
  };
  const github = await startFakeGitHub({
    extend({ web }) {
      web.post("/organizations/acme/settings/apps/new", async (c) => {
        manifest = JSON.parse((await c.req.parseBody()).manifest);
        return c.redirect(`${manifest.redirect_url}?code=once&state=${c.req.query("state")}`);
      });
      web.post("/api/v3/app-manifests/once/conversions", (c) => c.json(app, 201));
    },
  });
  const home = tempDir();
  const env = { MAPLE_GITHUB_API: github.apiUrl, HOME: home, USERPROFILE: home };
  const { printed, exited } = startBin("maple", ["setup", "app", kind, "--org", "acme", "--no-open"], {
    cwd: home,
    env,
  });
  const [link, origin] = await printed(/(http:\/\/127\.0\.0\.1:\d+)\/\S+/);
  expect((await fetch(`${origin}/registered?code=once&state=guessed`)).status).toBe(403);
  const page = await newPage();
  await page.goto(link);
  await page.getByRole("button", { name: "Continue to GitHub" }).click();
  await page.getByText("The App is registered").waitFor();

  const { code, stdout } = await exited;
  expect([code, manifest.default_permissions]).toEqual([0, permissions]);
  expect(stdout).toMatch(steps);
  expect(stdout).not.toContain(app.pem);
  if (kind === "gate") expect(statSync(join(home, ".config/maple/gate-app-7.pem")).mode & 0o077).toBe(0);
});

it("checks a deployment from outside, and names what is wrong with it", async () => {
  const github = await startFakeGitHub();
  async function broken(url, env = {}) {
    const { code, stdout } = await runBin("maple", ["setup", "verify", url, "--json"], { env });
    const codes = JSON.parse(stdout).findings.flatMap(({ level, code }) => (level === "broken" ? code : []));
    expect(code).toBe(codes.length ? 1 : 0);
    return codes;
  }
  const deployed = (more) => startPreview(previewEnv(github, more));
  const good = await deployed();
  const guarded = await listen((request) =>
    request.headers.get("x-pass") === "yes"
      ? fetch(good + new URL(request.url).pathname, {
          method: request.method,
          headers: { "content-type": "application/json" },
        })
      : new Response("Sign in", { status: 401 }),
  );
  expect(await broken(good)).toEqual([]);
  expect(await broken(await deployed({ MAPLE_PREVIEW: "" }))).toEqual(["overlay_missing", "no_route"]);
  expect(await broken(await deployed({ MAPLE_BRANCH: "57" }))).toEqual(["branch_is_number"]);
  expect(await broken(await deployed({ MAPLE_GITHUB_CLIENT_ID: "Iv1.wrong" }))).toEqual(["sign_in_fails"]);
  expect(await broken(guarded)).toEqual(["preview_protected"]);
  expect(await broken(guarded, { MAPLE_PREVIEW_HEADER: "x-pass: yes" })).toEqual([]);
});
