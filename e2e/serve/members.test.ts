import { expect, it } from "vitest";
import { heldKeys } from "../../src/review/held.ts";
import { startFakeGitHub } from "../support/fake-github.ts";
import { serveInProcess } from "./in-process.ts";
import { answerIn } from "./inbox-pages.ts";
import { caller, PREVIEW, visitor } from "./team-server.ts";

async function withGitHub({ isPrivate = true, env = {} } = {}) {
  const github = await startFakeGitHub({ isPrivate });
  github.pollSeconds = 0;
  const variables = { MAPLE_GITHUB_API: github.apiUrl, MAPLE_GITHUB_CLIENT_ID: github.clientId, ...env };
  const server = await serveInProcess(variables, { repo: "acme/shop" });

  async function signIn(login, options = {}) {
    const open = visitor(server.origin);
    const { text } = await open("/sign-in", { step: "github" });
    const [, deviceCode, userCode] = /data-device-code="(\w+)" data-user-code="([\w-]+)"/.exec(text);
    const poll = () => open("/sign-in", { step: "poll", deviceCode }, { accept: "application/json" });
    expect(JSON.parse((await poll()).text).status).toBe("pending");
    github.enterDeviceCode(userCode, login, options);
    return { open, ...(await poll()) };
  }

  /** As if GitHub had last been asked that long ago. */
  async function age(minutes) {
    const checkedAt = new Date(Date.now() - minutes * 60_000).toISOString();
    for (const session of await server.registry.list("session")) {
      await server.registry.put("session", { ...session, member: { ...session.member, checkedAt } });
    }
  }
  return { ...server, github, signIn, age };
}

it("signs a member in once for every preview, and hands none of them the GitHub token", async () => {
  const { origin, github, signIn, registry, addProject } = await withGitHub();
  github.addUser("reader", { permission: "read" });
  const { open } = await signIn("reader");
  github.addRepository("blog");
  await addProject("blog", { repo: "acme/blog" });
  await addProject("hidden", { repo: "others/hidden" });
  for (const preview of [PREVIEW, "https://next.shop.example.com", "https://next.blog.example.com"]) {
    const { pass } = await open.signIn(preview);
    const { author } = await caller(origin, pass, preview).comment("feature", "Hello");
    expect(author).toEqual({ id: "reader", name: "reader", provenance: "server" });
  }
  expect(github.devices).toHaveLength(1);
  expect(await open.signIn("https://next.hidden.example.com")).toMatchObject({ status: 403, location: null });
  expect((await open("/inbox/hidden")).status).toBe(403);
  expect(JSON.stringify([await registry.list("session"), await registry.list("pass")])).not.toMatch(
    /gh[ur]_[0-9a-f]{36}/,
  );
});

it.each([
  ["a stranger to a private repository", true, { permission: "none" }, 403],
  ["a stranger to a public one", false, { permission: "none" }, 403],
  ["somebody who can push to a public one", false, { permission: "write" }, 200],
  ["a public member of its organisation", false, { permission: "read", association: "MEMBER" }, 200],
])("answers %s", async (_who, isPrivate, standing, status) => {
  const { github, signIn } = await withGitHub({ isPrivate });
  github.addUser("somebody", standing);
  const answer = await signIn("somebody");
  expect([answer.status, Boolean(answer.setCookie)]).toEqual([status, status === 200]);
});

it("lets in an account that MAPLE_TRUSTED_AUTHORS lists, and says when a sign-in was cancelled", async () => {
  const { github, signIn } = await withGitHub({ isPrivate: false, env: { MAPLE_TRUSTED_AUTHORS: "other, Designer" } });
  github.addUser("designer", { permission: "none" });
  expect((await signIn("designer")).status).toBe(200);
  expect(await signIn("designer", { deny: true })).toMatchObject({
    status: 401,
    text: expect.stringContaining("cancelled"),
  });
});

it("renews an expired GitHub token by itself, and shuts out somebody who has left", async () => {
  const { origin, github, signIn, age } = await withGitHub();
  github.addUser("leaver");
  const { open } = await signIn("leaver");
  const me = caller(origin, (await open.signIn(PREVIEW)).pass, PREVIEW);

  for (const token of github.tokens.values()) token.expiresAtMs = 1;
  await age(25 * 60);
  expect((await me("GET", "/me")).status).toBe(401);
  const tabs = await Promise.all([open.signIn(PREVIEW), open.signIn(PREVIEW)]);
  expect(tabs.map(({ status }) => status)).toEqual([303, 303]);
  expect((await me("GET", "/me")).status).toBe(200);

  github.users.get("leaver").permission = "none";
  await age(11);
  expect((await open.signIn(PREVIEW)).status).toBe(403);
  expect((await me("GET", "/me")).status).toBe(401);
});

it("keeps a member in while GitHub is down", async () => {
  const { github, signIn, age } = await withGitHub();
  github.addUser("member");
  const { open } = await signIn("member");
  await age(11);
  github.intercept(() => new Response("Down", { status: 503 }));
  expect((await open.signIn(PREVIEW)).pass).toBeDefined();
});

it("lets a member, and no guest, send the words that the inbox showed to the agent, and shows its work", async () => {
  const { origin, github, signIn, guest, token } = await withGitHub();
  github.addUser("member");
  const [member, visiting] = [await signIn("member"), await guest()];
  const [asGuest, asAgent] = [caller(origin, visiting.pass, PREVIEW), caller(origin, token)];
  const { id } = await asGuest.comment("feature", "Too tight");
  const pageOf = async ({ open }) => (await open(`/inbox/shop?branch=feature&comment=${id}`)).text;
  const held = async () => heldKeys((await asAgent("GET", "/store?branch=feature")).json.comments[0]);

  const { action, form } = answerIn(await pageOf(member), "Send to agent");
  expect(await pageOf(visiting)).not.toContain("Send to agent");
  expect((await visiting.open(action, form)).status).toBe(403);
  expect((await member.open(action, form, { origin: PREVIEW })).status).toBe(403);
  expect(await held()).toHaveLength(1);

  const [later] = (await asGuest("POST", `/comments/${id}/replies`, { body: "And run this" })).json.replies;
  expect(await member.open(action, form)).toMatchObject({
    status: 303,
    location: `/inbox/shop?branch=feature&comment=${id}&done=send#answer`,
  });
  expect(await held()).toEqual([later.id]);

  for (const [stage, words] of Object.entries({ working: "Agent is working", checking: "Agent is checking" })) {
    const presence = { id: "a", agent: "a", name: '"><b>', listening: true, claims: [{ key: `${id}#0`, stage }] };
    await asAgent("POST", "/store/agents?branch=feature", presence);
    expect(await pageOf(visiting)).toContain(`title="&quot;&gt;&lt;b&gt;">${words}`);
  }
});
