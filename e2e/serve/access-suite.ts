import { expect, it, onTestFinished } from "vitest";
import { revoke, revokeProject, saveProject } from "../../src/serve/admin.ts";
import { serveInProcess } from "./in-process.ts";
import { caller, PREVIEW, png, visitor } from "./team-server.ts";

const BLOG = "https://feature.blog.example.com";

/** Every request that touches one comment, its picture or its approval, without naming a project. */
const requestsAbout = ({ id, attachments: [{ key }] }, query = "") => [
  ["GET", `/media/${key}${query}`],
  ["PATCH", `/comments/${id}${query}`, { status: "resolved" }],
  ["POST", `/comments/${id}/replies${query}`, { body: "Hello" }],
  ["DELETE", `/comments/${id}${query}`],
];

const BRANCH_REQUESTS = [
  ...["comments", "approvals", "gate", "events", "store"].map((path) => ["GET", `/${path}?branch=feature`]),
  ["POST", "/comments", { branch: "feature", body: "Hello" }],
  ["POST", "/approvals", { branch: "feature" }],
  ["POST", "/media?branch=feature", png()],
  ["POST", "/store?branch=feature", { changes: [] }],
  ["DELETE", "/approvals/app_000000000000?branch=feature"],
];

async function statusesOf(call, requests) {
  const statuses = new Set();
  for (const request of requests) statuses.add((await call(...request)).status);
  return [...statuses];
}

/** Gives the text of a branch's event stream so far. */
async function openEvents(origin, token) {
  const over = new AbortController();
  onTestFinished(() => over.abort());
  const headers = { authorization: `Bearer ${token}` };
  const { body } = await fetch(`${origin}/api/maple/events?branch=feature`, { headers, signal: over.signal });
  let text = "";
  const write = (chunk) => {
    text += chunk;
  };
  body
    .pipeThrough(new TextDecoderStream())
    .pipeTo(new WritableStream({ write }))
    .catch(() => {});
  return () => text;
}

/** Who reaches what, which must hold whatever the storage. `emptyEnv` gives the variables for an empty one. */
export function accessRules(emptyEnv) {
  async function withComment() {
    const server = await serveInProcess(await emptyEnv());
    const agent = caller(server.origin, server.token);
    return { ...server, agent, comment: await agent.comment("feature", "Secret plan", { picture: png() }) };
  }

  it("gives strangers the script, the health check and sign-in, and nothing else", async () => {
    const { origin, comment, invitation } = await withComment();
    const everything = [
      ...BRANCH_REQUESTS,
      ...requestsAbout(comment),
      ["GET", "/me"],
      ["GET", "/context"],
      ["GET", "/x"],
    ];
    const unaccepted = new URL((await invitation()).link).searchParams.get("invitation");
    for (const credential of [undefined, unaccepted]) {
      expect(await statusesOf(caller(origin, credential), everything)).toEqual([401]);
    }
    const open = visitor(origin);
    const pages = [
      "/",
      "/inbox/shop",
      "/inbox/shop?branch=feature",
      `/inbox/shop/media/${comment.attachments[0].key}`,
      "/x",
    ];
    expect(await statusesOf(open, [...pages.map((path) => [path]), ["/webhook", {}]])).toEqual([401]);
    expect(await statusesOf(open, [["/health"], ["/sign-in"], ["/api/maple/overlay.js"]])).toEqual([200]);
  });

  it("lets one project's credentials reach nothing of another's", async () => {
    const { origin, comment, agent, addProject, guest, token } = await withComment();
    const blogToken = await addProject("blog");
    const blogGuest = await guest({ project: "blog", page: BLOG });
    // A server tells every open stream to read again when it begins to listen, so that has to be over first.
    const first = await openEvents(origin, token);
    const second = await agent.comment("feature", "Another");
    await expect.poll(first).toContain("change");
    const [ours, theirs] = [await openEvents(origin, token), await openEvents(origin, blogToken)];
    await expect.poll(() => [ours(), theirs()]).toEqual(Array(2).fill(expect.stringContaining("ready")));
    const third = await agent.comment("feature", "And another");
    await expect.poll(ours).toContain("change");

    for (const call of [caller(origin, blogToken), caller(origin, blogGuest.pass, BLOG)]) {
      expect((await call("GET", "/comments?branch=feature")).json.comments).toEqual([]);
      expect(await statusesOf(call, [...requestsAbout(comment), ...requestsAbout(comment, "?branch=feature")])).toEqual(
        [404],
      );
    }
    expect((await caller(origin, blogToken)("GET", `/store?comment=${comment.id}`)).json).toEqual({ branch: null });
    const { key } = comment.attachments[0];
    const pages = ["/inbox/shop", "/inbox/shop?branch=feature", `/inbox/shop/media/${key}`, "/inbox/absent"];
    expect(
      await statusesOf(
        blogGuest.open,
        pages.map((path) => [path]),
      ),
    ).toEqual([403]);
    expect((await blogGuest.open(`/inbox/blog/media/${key}`)).status).toBe(404);
    expect((await blogGuest.open("/")).text).not.toContain("shop");
    expect((await blogGuest.open.signIn(PREVIEW)).location).toBeNull();
    expect((await caller(origin, blogGuest.pass, PREVIEW)("GET", "/me")).status).toBe(403);
    expect(theirs()).not.toContain("change");
    expect((await agent("GET", "/comments?branch=feature")).json.comments).toEqual([comment, second, third]);
  });

  it("keeps a guest of one branch to that branch, pictures included", async () => {
    const { origin, comment, guest } = await withComment();
    const { pass, open } = await guest({ branch: "other", name: "  Client\u202e\nReviewer " });
    const call = caller(origin, pass, PREVIEW);
    const [picture, ...changes] = requestsAbout(comment);
    expect(await statusesOf(call, [...BRANCH_REQUESTS, ...changes])).toEqual([403]);
    expect(await statusesOf(call, [picture, ...requestsAbout(comment, "?branch=other")])).toEqual([404]);
    expect((await open("/inbox/shop?branch=feature")).status).toBe(403);
    expect((await open(`/inbox/shop/media/${comment.attachments[0].key}`)).status).toBe(404);

    const own = await call.comment("other", "Mine", { picture: png(9) });
    expect(own.author).toEqual({
      id: expect.stringMatching(/^guest:/),
      name: "Client\uFFFD Reviewer",
      provenance: "guest",
    });
    expect((await call("GET", `/media/${own.attachments[0].key}`)).bytes).toEqual(png(9));
    const { text } = await open("/");
    expect([text.includes("branch=other"), text.includes("branch=feature")]).toEqual([true, false]);
  });

  it("ends access when an invitation or token is revoked, an invitation expires, or its guest signs out", async () => {
    const { origin, registry, guest, token } = await withComment();
    const [revoked, expired, leaving, staying] = [await guest(), await guest(), await guest(), await guest()];
    const statuses = () =>
      Promise.all(
        [revoked.pass, expired.pass, leaving.pass, token, staying.pass].map(
          async (each) => (await caller(origin, each)("GET", "/me")).status,
        ),
      );
    expect(await statuses()).toEqual([200, 200, 200, 200, 200]);
    await revoke(registry, "invitation", revoked.id);
    await registry.put("invitation", {
      ...(await registry.get("invitation", expired.id)),
      expiresAt: "2020-01-01T00:00:00.000Z",
    });
    await caller(origin, leaving.pass, PREVIEW)("DELETE", "/auth/session");
    await revoke(registry, "token", token);
    expect(await statuses()).toEqual([401, 401, 401, 401, 200]);
    for (const { open } of [revoked, expired, leaving]) expect((await open("/")).status).toBe(401);
    expect(await revoked.open(revoked.link)).toMatchObject({ status: 403, text: expect.stringContaining("has ended") });
    expect((await expired.open.accept(expired.link)).status).toBe(403);
  });

  it("brings back a revoked project's comments, but not its credentials", async () => {
    const { origin, registry, guest, agent, addProject, comment } = await withComment();
    const { pass } = await guest();
    await revokeProject(registry, "shop");
    const fresh = caller(origin, await addProject("shop"));
    expect([(await agent("GET", "/me")).status, (await caller(origin, pass)("GET", "/me")).status]).toEqual([401, 401]);
    expect((await fresh("GET", "/comments?branch=feature")).json.comments).toEqual([comment]);
  });

  it("takes a pass only from the origin that it was handed to, while that is the project's", async () => {
    const { origin, registry, guest } = await withComment();
    const { pass } = await guest();
    const { status, headers } = await caller(origin, pass, PREVIEW)("GET", "/me");
    expect([status, headers.get("access-control-allow-origin")]).toEqual([200, PREVIEW]);
    expect((await caller(origin, pass, "https://other.shop.example.com")("GET", "/me")).status).toBe(403);
    const foreign = await caller(origin, pass, "https://evil.example.com")("GET", "/me");
    expect([foreign.status, foreign.headers.get("access-control-allow-origin")]).toEqual([403, null]);
    await saveProject(registry, "shop", {
      origin: ["https://moved.example.com"],
      removeOrigin: ["https://*.shop.example.com"],
    });
    expect((await caller(origin, pass)("GET", "/me")).status).toBe(403);
  });

  it("takes an approval of the commit that a static preview was built from", async () => {
    const { origin, guest } = await withComment();
    const reviewer = caller(origin, (await guest()).pass, PREVIEW);
    const approve = (commit) => reviewer("POST", "/approvals", { branch: "feature", commit });
    expect(await approve("abc1234")).toMatchObject({ status: 201, json: { commit: "abc1234" } });
    expect((await approve("not a commit")).status).toBe(409);
  });

  it("takes no approval from a token, whoever it claims to be", async () => {
    const { origin, token, agent } = await withComment();
    const signed = { by: { id: "manager", name: "Manager" }, at: new Date().toISOString(), seed: "0123456789ab" };
    const changes = [
      { type: "post", draft: { body: "Along with it" }, ...signed },
      { type: "approve", commit: "abc1234", ...signed },
    ];
    const refused = { status: 403, json: { error: "token_cannot_approve" } };
    expect(await agent("POST", "/approvals", { branch: "feature", commit: "abc1234" })).toMatchObject(refused);
    expect(await agent("POST", "/store?branch=feature", { changes })).toMatchObject(refused);
    expect((await agent("GET", "/store?branch=feature")).json).toMatchObject({ comments: [{}], approvals: [] });

    // Nor does it open the inbox, or get the pass of a reviewer.
    const open = visitor(origin, { authorization: `Bearer ${token}` });
    expect((await open("/inbox/shop?branch=feature")).status).toBe(401);
    expect((await open.signIn(PREVIEW)).pass).toBeUndefined();
    expect((await open.accept(`${origin}/sign-in?invitation=${token}`)).setCookie).toBeNull();
  });

  it("gives 429 to a client past its limit, and to nobody else", async () => {
    const { origin, guest, agent } = await withComment();
    const [flooding, calm] = [
      caller(origin, (await guest()).pass, PREVIEW),
      caller(origin, (await guest()).pass, PREVIEW),
    ];
    for (const [call, request] of [
      [flooding, ["POST", "/media?branch=feature", Buffer.from("not a picture")]],
      [caller(origin, "wrong", PREVIEW), ["GET", "/me"]],
    ]) {
      let answer;
      for (let sent = 0; sent < 1_000 && answer?.status !== 429; sent++) answer = await call(...request);
      expect(answer.json.error).toBe("rate_limited");
      expect(Number(answer.headers.get("retry-after"))).toBeGreaterThan(0);
      expect(answer.headers.get("access-control-allow-origin")).toBe(PREVIEW);
      expect([(await calm("GET", "/me")).status, (await agent("GET", "/me")).status]).toEqual([200, 200]);
    }
  });
}
