import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { ISOLATING_ARGS } from "../../scripts/browser.js";
import { overlayOf } from "../overlay/site.ts";
import { replayEnv } from "../replay/viewer.ts";
import { connectAgent, runBin, startBin } from "../support/bins.ts";
import { useBrowser } from "../support/browser.ts";
import { startFakeGitHub } from "../support/fake-github.ts";
import { tempRepo, writeFiles } from "../support/repo.ts";
import {
  ask,
  expectOnlyThisMachine,
  NETWORK_ADDRESS,
  onNetwork,
  pair,
  printedLink,
  startForwarder,
} from "./local-server.ts";
import { VITE, viteApp, viteConfig } from "./vite-app.ts";

const resolverRules = ISOLATING_ARGS.find((flag) => flag.startsWith("--host-resolver-rules"));
const newPage = useBrowser([`${resolverRules}, EXCLUDE ${NETWORK_ADDRESS}`]);

const PHONE = { viewport: { width: 390, height: 844 } };
const storedText = ({ dir }) => readFileSync(join(dir, ".maple/feature/comments.json"), "utf8");
const keyOf = (link) => new URL(link).searchParams.get("key");

async function giveName(page, link, name) {
  await page.goto(link);
  expect(page.url()).not.toContain(keyOf(link));
  await page.getByLabel("Your name").fill(name);
  await page.getByRole("button", { name: "Continue" }).click();
  await page.getByRole("heading", { name: "Orders" }).waitFor();
}

it("trusts only this machine on vite --host", async () => {
  await expectOnlyThisMachine((await viteApp({ server: { cors: true } }).start()).url);
});

it("trusts only this machine on vite preview --host, and pairs another", async () => {
  const app = viteApp({ base: "/shop/" });
  execFileSync(process.execPath, [VITE, "build"], { cwd: app.dir, env: { ...process.env, MAPLE_PREVIEW: "1" } });
  const { url, output } = await app.start({ command: "preview" });
  const link = await printedLink(output, onNetwork(url));
  await expectOnlyThisMachine(url);
  const guest = await pair(onNetwork(url), link, "Ana");
  expect([guest.landed, (await guest("GET", "/me")).json.user.name]).toEqual(["/shop/", "Ana"]);
});

it("takes a phone from a refused draft, through the printed link, to a guest's comment that the agent can view", async () => {
  const app = viteApp();
  const { url, output } = await app.start();
  const link = await printedLink(output, onNetwork(url));
  expect(output()).toMatch(/([█▀▄ ]{30,}\n){15}/);

  const page = await newPage(PHONE);
  const ui = overlayOf(page);
  const referrers = [];
  page.on("request", (request) => referrers.push(request.headers().referer));
  await page.goto(onNetwork(url));
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await ui.pick(page.locator("h1"));
  await page.keyboard.type("Too small on a phone");
  await page.keyboard.press("Control+Enter");
  await ui.dialog("Sign in").getByText("Open the pairing link, or scan the QR code").waitFor();

  await giveName(page, link, "Ana <b>");
  await ui.button("Send").or(ui.button("Send now")).click();
  await ui.text("Comment 1 sent").waitFor();
  const [comment] = JSON.parse(storedText(app)).comments;
  expect(comment).toMatchObject({ body: "Too small on a phone", attachments: [{}] });
  expect(comment.author).toEqual({ id: expect.stringMatching(/^guest:/), name: "Ana <b>", provenance: "guest" });
  expect([storedText(app), referrers, await page.evaluate(() => document.referrer)].join()).not.toContain(keyOf(link));
  expect(await page.context().cookies()).toMatchObject([{ httpOnly: true, path: "/api/maple" }]);

  const agent = await connectAgent({ cwd: app.dir, env: replayEnv() });
  expect((await agent.call("view_comment", { id: comment.id })).json).toMatchObject({ found: true });
});

it("pairs through a tunnel that rewrites Host, with a warning beside the address that the visitor claims", async () => {
  const app = viteApp();
  const { url, output } = await app.start();
  const port = await startForwarder(url, ({ host }) => ({
    host: new URL(url).host,
    "x-forwarded-host": host,
    "x-forwarded-for": "203.0.113.7",
  }));
  const tunnel = `http://shop.tunnel.test:${port}`;
  const page = await newPage();
  await page.goto(tunnel);
  const link = await printedLink(output, tunnel);
  expect(output()).toContain(`It says that it opened ${tunnel}\n  Maple cannot check that.`);
  await giveName(page, link, "Bo");
  await overlayOf(page).comment(page.locator("h1"));
  expect(JSON.parse(storedText(app)).comments).toMatchObject([{ author: { name: "Bo" }, context: { url: `${url}/` } }]);
});

it("prints a link for a container's port to the developer who opens it", async () => {
  const { url, output } = await viteApp().start();
  const published = `http://localhost:${await startForwarder(onNetwork(url), () => ({}))}`;
  const page = await newPage();
  await page.goto(published);
  await giveName(page, await printedLink(output, published), "Dev");
  await overlayOf(page).comment(page.locator("h1"));
});

it("keeps a pairing through restarts, until maple unpair", async () => {
  const app = viteApp();
  const first = await app.start();
  const { stdout } = await runBin("maple", ["pair", `${onNetwork(first.url)}/orders`], { cwd: app.dir });
  const guest = await pair(onNetwork(first.url), stdout.trim(), "Ana");
  const nameAt = ({ url }) =>
    guest("GET", "/me", undefined, onNetwork(url)).then(({ json }) => json.user?.name ?? json.error, String);
  expect(await nameAt(first)).toBe("Ana");
  await first.stop();

  const second = await app.start({ port: new URL(first.url).port });
  expect(await nameAt(second)).toBe("Ana");
  writeFiles(app.dir, { "vite.config.js": viteConfig({ clearScreen: false }) });
  await expect.poll(second.output).toContain("server restarted");
  expect(await nameAt(second)).toBe("Ana");

  const oldLink = await printedLink(second.output, onNetwork(second.url));
  await runBin("maple", ["unpair"], { cwd: app.dir });
  expect(await nameAt(second)).toBe("not_paired");
  expect((await pair(onNetwork(second.url), oldLink, "Ana")).cookie).toBe("");
  await expect.poll(() => printedLink(second.output, onNetwork(second.url))).not.toBe(oldLink);
});

it("does not lend a guest the developer's standing on GitHub", async () => {
  const github = await startFakeGitHub();
  const app = viteApp();
  github.openPull({ head: app.head });
  const { url, output } = await app.start({ env: github.env(github.addUser("developer")) });
  const own = (await ask(url, "/api/maple/comments", { method: "POST", json: { body: "Mine" } })).json;
  const guest = await pair(onNetwork(url), await printedLink(output, onNetwork(url)), "developer");
  const theirs = (await guest("POST", "/comments", { body: "Theirs" })).json;

  const refused = [
    await guest("POST", "/approvals", {}),
    await guest("PATCH", `/comments/${own.id}`, { status: "resolved" }),
    await guest("PATCH", `/comments/${own.id}`, { body: "Changed" }),
    await guest("DELETE", `/comments/${own.id}`),
    await guest("GET", "/comments?branch=another"),
  ];
  expect(refused.map(({ status }) => status)).toEqual([403, 403, 403, 403, 403]);
  expect((await guest("PATCH", `/comments/${theirs.id}`, { status: "resolved" })).status).toBe(200);
  expect((await ask(url, "/api/maple/comments")).json.comments).toMatchObject([
    { body: "Mine", status: "open", author: { id: "developer", provenance: "server" } },
    { body: "Theirs", author: { id: expect.stringMatching(/^guest:/), provenance: "guest" } },
  ]);
});

it("trusts only this machine on maple review, and pairs through a tunnel", async () => {
  const { dir } = tempRepo({ "index.html": "<h1>Orders</h1>" });
  const review = startBin("maple", ["review", ".", "--no-open"], { cwd: dir });
  const [url] = await review.printed(/http:\S+(?=\n)/);
  await expectOnlyThisMachine(url, { listens: false });
  const link = await printedLink(() => review.output.stderr, "https://shop.tunnel.test");
  const guest = await pair(url, link, "Ana", { "x-forwarded-for": "203.0.113.7" });
  expect((await guest("GET", "/me")).json.user.name).toBe("Ana");
  expect(review.output.stdout).toBe(`${url}\n`);
});

it("gives a solo link no use through a tunnel", async () => {
  const origin = "https://preview.example.test";
  const solo = startBin("maple", ["solo", origin, "--no-open"], { cwd: tempRepo().dir });
  const [, token, bridge] = await solo.printed(/maple-solo=([\w-]+)&maple-bridge=(\S+)\n/);
  const statusWith = async (more) =>
    (await ask(decodeURIComponent(bridge), "/api/maple/me", { headers: { origin, "x-maple-solo": token, ...more } }))
      .status;
  expect([await statusWith({}), await statusWith({ "x-forwarded-for": "203.0.113.7" })]).toEqual([200, 403]);
});

it("has maple setup verify say that a network address needs pairing", async () => {
  const app = viteApp();
  const { code, stdout } = await runBin("maple", ["setup", "verify", onNetwork((await app.start()).url)], {
    cwd: app.dir,
  });
  expect([code, stdout]).toEqual([0, expect.stringContaining("only after pairing")]);
});
