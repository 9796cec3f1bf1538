import { expect, it } from "vitest";
import { revoke } from "../../src/serve/admin.ts";
import { serveInProcess } from "./in-process.ts";
import { caller, PREVIEW, visitor } from "./team-server.ts";

const signInTo = (open, names, page = PREVIEW) => open(`/sign-in?${new URLSearchParams({ return: page, ...names })}`);

it("takes no pass and no token for another project than the one that is named", async () => {
  const { origin, guest, token, addProject, invitation } = await serveInProcess();
  await addProject("blog", { origin: [PREVIEW] });
  const { open, pass } = await guest();
  await open.accept((await invitation("blog")).link);
  const call = caller(origin, pass, PREVIEW);
  expect((await call("GET", "/context?project=shop")).json.project).toBe("shop");
  expect(await call("POST", "/comments?project=blog&branch=a", { body: "Hello" })).toMatchObject({
    status: 401,
    json: { error: "other_project", signIn: `${origin}/sign-in?project=blog&branch=a` },
  });
  expect((await call("GET", "/me")).json.error).toBe("which_project");
  expect((await caller(origin, token)("GET", "/me?project=blog")).status).toBe(403);
  // Whatever is in doubt, signing out works.
  expect((await call("DELETE", "/auth/session")).status).toBe(200);
  expect((await open("/")).status).toBe(401);
});

it("answers strangers and guests alike for a project that exists and one that does not", async () => {
  const { origin, guest, addProject } = await serveInProcess();
  await addProject("blog", { origin: [PREVIEW] });
  const { open, pass } = await guest();
  async function answersFor(project) {
    const pages = [await signInTo(visitor(origin), { project }), await signInTo(open, { project })];
    const answers = [];
    for (const [credential, from] of [
      [undefined, PREVIEW],
      [pass, PREVIEW],
      [undefined, "https://unlisted.example.com"],
    ])
      answers.push(await caller(origin, credential, from)("GET", `/me?project=${project}`));
    const all = [...pages, ...answers].map(({ status, text, json }) => [status, text ?? json]);
    return JSON.stringify(all).replaceAll(project, "NAME");
  }
  expect(await answersFor("blog")).toBe(await answersFor("absent"));
});

it("follows the branch that a guest asks for, as far as their invitations go", async () => {
  const { origin, registry, guest, invitation } = await serveInProcess();
  const first = await guest({ branch: "one" });
  const { pass } = await first.open.accept((await invitation("shop", { branch: "two", page: PREVIEW })).link);
  const call = caller(origin, pass, PREVIEW);
  const statusOn = async (branch) => (await call("GET", `/comments?branch=${branch}`)).status;
  await call.comment("one", "Named in the body");
  expect([await statusOn("one"), await statusOn("two"), await statusOn("three")]).toEqual([200, 200, 403]);
  expect((await call("GET", "/comments")).json.error).toBe("which_branch");
  await revoke(registry, "invitation", first.id);
  expect([await statusOn("one"), await statusOn("two")]).toEqual([403, 200]);
});

it("returns only to a path of its own, or to a preview that the invitation is surely for", async () => {
  const { origin, guest, invitation, addProject } = await serveInProcess();
  const { open } = await guest();
  expect((await open.signIn("/inbox/shop?branch=a")).location).toBe("/inbox/shop?branch=a");
  for (const path of ["/\\evil.example.com", "/.//evil.example.com", "/\t/evil.example.com", "///evil.example.com"])
    expect(await open.signIn(path), path).toMatchObject({ status: 403, location: null });

  await addProject("blog", { origin: [PREVIEW] });
  const { link } = await invitation("shop", { page: `${PREVIEW}/start`, branch: "one" });
  async function landingAfter(names) {
    const stranger = visitor(origin);
    await signInTo(stranger, names, `${PREVIEW}/came-from`);
    return new URL((await stranger.accept(link)).location).pathname;
  }
  expect(await landingAfter({ project: "shop", branch: "one" })).toBe("/came-from");
  for (const names of [{}, { project: "blog" }, { project: "shop", branch: "two" }])
    expect(await landingAfter(names)).toBe("/start");
});

it("tells a guest what to do where no preview is known, and shows none of another branch or site", async () => {
  const { origin, token, invitation } = await serveInProcess();
  const agent = caller(origin, token);
  await agent.comment("two", "Hidden", { context: { url: "https://two.shop.example.com/" } });
  await agent.comment("one", "Foreign", { context: { url: "https://evil.example.com/" } });
  const open = visitor(origin);
  const { text } = await open((await open.accept((await invitation("shop", { branch: "one" })).link)).location);
  expect(text).toContain("No preview’s address is known yet");
  expect(text).not.toContain("example.com");
});

it("says in /me who may invite", async () => {
  const { origin, guest, owner, token } = await serveInProcess();
  const credentials = [(await (await owner()).signIn(PREVIEW)).pass, (await guest()).pass, token];
  const answers = await Promise.all(credentials.map((each) => caller(origin, each)("GET", "/me")));
  expect(answers.map(({ json }) => json.team)).toEqual(
    [true, false, false].map((canInvite) => ({ canInvite, hasMail: false })),
  );
});
