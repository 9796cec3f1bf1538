import { expect, it } from "vitest";
import { html, overlayOf } from "../overlay/site.ts";
import { caller, startTeamServer } from "../serve/team-server.ts";
import { connectAgent } from "../support/bins.ts";
import { useBrowser } from "../support/browser.ts";
import { startFakeGitHub } from "../support/fake-github.ts";
import { listen } from "../support/listen.ts";
import { tempRepo } from "../support/repo.ts";
import { clusterForFile } from "./postgres-cluster.ts";

const cluster = clusterForFile();
const newPage = useBrowser(["--test-third-party-cookie-phaseout"]);

/** A page and nothing else, on another site than the server's. Gives its origin for a branch. */
async function staticPreviews(server) {
  const { port } = new URL(
    await listen((request) => {
      const [branch] = new URL(request.url).hostname.split(".");
      const script = `<script src="${server.origin}/api/maple/overlay.js" data-branch="${branch}"></script>`;
      const body = '<h1>Checkout</h1><button data-maple-src="src/pay.tsx:2:3">Pay now</button>';
      return new Response(html(body, script), { headers: { "content-type": "text/html" } });
    }),
  );
  return (branch) => `http://${branch}.shop.localhost:${port}`;
}

it("takes a guest's comment through one server to an agent on the other, and the resolve back", async () => {
  const env = { DATABASE_URL: await cluster.createDatabase() };
  const [agents, guests] = [await startTeamServer({ env }), await startTeamServer({ env })];
  const preview = await staticPreviews(guests);
  const token = await guests.addProject("shop", "--origin", preview("*"));
  const link = await guests.admin(
    "invitation",
    "add",
    "shop",
    "--branch",
    "feature",
    "--page",
    `${preview("feature")}/#/cart`,
  );
  const repo = tempRepo({ "src/pay.tsx": "export const Pay = () => (\n  <button>Pay now</button>\n);\n" });
  const { call } = await connectAgent({ cwd: repo.dir, env: agents.agentEnv(token) });
  const waiting = call("wait_for_comments", { timeoutMs: 55_000 });

  const page = await newPage();
  const ui = overlayOf(page);
  await page.goto(link);
  await page.getByLabel("Your name").fill("Client Reviewer");
  await page.getByRole("button", { name: "Start reviewing" }).click();
  await ui.comment(page.getByRole("button", { name: "Pay now" }), "Make this green");
  expect(page.url()).toBe(`${preview("feature")}/#/cart`);

  const [{ id, ...comment }] = (await waiting).json.comments;
  expect(comment).toMatchObject({ body: "Make this green", author: { name: "Client Reviewer", provenance: "guest" } });
  const { json, images } = await call("get_comment_context", { id });
  expect([json.code.path, json.code.line, images.length]).toEqual(["src/pay.tsx", 2, 2]);
  repo.commit({ "src/pay.tsx": 'export const Pay = () => (\n  <button class="green">Pay now</button>\n);\n' });
  await call("resolve_comment", { id, sha: "HEAD", note: "It is green now." });
  await ui.root.getByRole("button", { name: /^Comment 1, Resolved/ }).waitFor();

  // The open overlay catches up by itself on what happened while its server and the database were down.
  guests.child.kill("SIGKILL");
  await cluster.crash();
  await cluster.start();
  await caller(agents.origin, token)("PATCH", `/comments/${id}`, { status: "needs_reverify" });
  await startTeamServer({ env, port: new URL(guests.origin).port });
  await ui.root.getByRole("button", { name: /^Comment 1, Not fixed/ }).waitFor({ timeout: 60_000 });

  await page.goto(guests.origin);
  await page.getByRole("link", { name: /feature.*1 open/ }).click();
  await page.getByRole("link", { name: /^#1 Make this green/ }).click();
  const picture = page.getByRole("img", { name: "What the reviewer saw" });
  await expect.poll(() => picture.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  await page.getByRole("link", { name: "Open on the page" }).click();
  await ui.dialog("Comment 1").getByText("Make this green").waitFor();
});

it("signs a member in on one preview, and needs no code on the next", async () => {
  const github = await startFakeGitHub();
  github.addUser("member");
  const env = {
    DATABASE_URL: await cluster.createDatabase(),
    MAPLE_GITHUB_API: github.apiUrl,
    MAPLE_GITHUB_CLIENT_ID: github.clientId,
  };
  const server = await startTeamServer({ env });
  const preview = await staticPreviews(server);
  const token = await server.addProject("shop", "--origin", preview("*"), "--repo", "acme/shop");
  const page = await newPage();
  const ui = overlayOf(page);
  async function askToSignIn(branch) {
    await page.goto(preview(branch));
    await ui.openPanel();
    await ui.button("Sign in").click();
    await ui.root.getByRole("link", { name: "Continue to sign in" }).click();
  }

  await askToSignIn("first");
  await page.getByRole("button", { name: "Sign in with GitHub" }).click();
  github.enterDeviceCode(await page.locator(".code").textContent(), "member");
  await page.waitForURL(`${preview("first")}/`);

  const back = page.waitForResponse((response) => response.url().includes("/comments?branch=second") && response.ok());
  await askToSignIn("second");
  await back;
  await ui.comment(page.getByRole("heading"), "Larger, please");
  const comments = async () => (await caller(server.origin, token)("GET", "/comments?branch=second")).json.comments;
  await expect.poll(comments).toMatchObject([{ author: { id: "member", provenance: "server" } }]);
  expect(github.devices).toHaveLength(1);
});
