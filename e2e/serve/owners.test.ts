import { expect, it } from "vitest";
import { readServeSettings } from "../../src/config/serve.ts";
import { issueOwnerLink, listOwners } from "../../src/serve/access/owners.ts";
import { prepareStart } from "../../src/serve/first-start.ts";
import { ownerLink } from "../../src/serve/links.ts";
import { serveInProcess } from "./in-process.ts";
import { caller, PREVIEW, visitor } from "./team-server.ts";

const secretIn = (page, kind) => new RegExp(`maple_${kind}_[\\w-]+`).exec(page.text)?.[0];

/** Sends a form, and opens the page that it leads to. */
async function submit(open, action, form = {}) {
  const answer = await open(action, form);
  return answer.location ? open(answer.location) : answer;
}

it("shows an owner every project, later ones too, and files their comments under the preview's", async () => {
  const { owner, addProject, origin, token } = await serveInProcess();
  const open = await owner("Olive");
  const blog = await addProject("blog");
  await caller(origin, blog).comment("draft", "On the blog");
  expect((await open("/")).text).toMatch(/blog.*draft.*shop/s);

  const onShop = caller(origin, (await open.signIn(PREVIEW)).pass, PREVIEW);
  await onShop.comment("feature", "On the shop");
  const { json } = await caller(origin, token)("GET", "/comments?branch=feature");
  expect(json.comments).toMatchObject([{ body: "On the shop", author: { name: "Olive", provenance: "server" } }]);
});

it("takes a new owner back to the page that asked them to sign in", async () => {
  const { origin, registry } = await serveInProcess();
  const open = visitor(origin);
  await open.signIn(`${PREVIEW}/cart`);
  const { location } = await open.becomeOwner(ownerLink(origin, await issueOwnerLink(registry)));
  expect((await open(location)).location).toContain(`${PREVIEW}/cart#maple-session=`);
});

it("lets an owner's link sign in one browser, and again only after a lost answer", async () => {
  const { origin, registry } = await serveInProcess();
  const secret = await issueOwnerLink(registry);
  const link = ownerLink(origin, secret);
  const [, attempt] = /name="attempt" value="(\w+)"/.exec((await visitor(origin)(link)).text);
  const send = () => visitor(origin)("/sign-in/owner", { link: secret, name: "Olive", attempt });
  expect((await visitor(origin).becomeOwner(link, " ")).status).toBe(400);
  expect([(await send()).status, (await send()).status]).toEqual([303, 303]);
  for (const answer of [await visitor(origin)(link), await visitor(origin).becomeOwner(link)]) {
    expect(answer).toMatchObject({ status: 403, text: expect.stringContaining("maple serve owner"), setCookie: null });
  }

  const raced = ownerLink(origin, await issueOwnerLink(registry));
  const answers = await Promise.all([1, 2, 3].map(() => visitor(origin).becomeOwner(raced)));
  expect(answers.map(({ status }) => status).sort()).toEqual([303, 403, 403]);
});

it("refuses an owner's link after 15 minutes, and an invitation in its place", async () => {
  const { origin, registry, invitation } = await serveInProcess();
  const link = ownerLink(origin, await issueOwnerLink(registry));
  const [stored] = await registry.list("owner");
  expect(Math.round((Date.parse(stored.expiresAt) - Date.parse(stored.createdAt)) / 60_000)).toBe(15);
  await registry.put("owner", { ...stored, expiresAt: new Date(Date.now() - 1).toISOString() });
  expect((await visitor(origin).becomeOwner(link)).status).toBe(403);
  const guests = (await invitation()).link.replace("invitation=", "link=");
  expect((await visitor(origin).becomeOwner(guests)).status).toBe(403);
});

it("leaves one link after restarts, and prints none once there is an owner or a deployed server is in use", async () => {
  const { origin, registry, owner } = await serveInProcess();
  const start = (env) => prepareStart(readServeSettings(env), registry, origin);
  const deployed = { MAPLE_URL: "https://maple.example.com" };
  const first = await start(deployed);
  expect(first).toMatch(/^maple_owner_/);
  expect(await start(deployed)).toBeUndefined();
  await start({});
  expect(await start({})).toMatch(/^maple_owner_/);
  expect([(await registry.list("owner")).length, await registry.list("invitation")]).toEqual([1, []]);
  expect((await visitor(origin).becomeOwner(ownerLink(origin, first))).status).toBe(403);
  await owner();
  expect(await start({})).toBeUndefined();
});

it("keeps the owners' pages and forms from strangers, guests and other websites", async () => {
  const { origin, registry, guest, owner } = await serveInProcess();
  const actions = ["", "/_owners", "/_owners/remove"].concat(
    [
      "origins",
      "origins/remove",
      "invitations",
      "invitations/revoke",
      "tokens",
      "tokens/revoke",
      "settings",
      "revoke",
    ].map((action) => `/shop/${action}`),
  );
  const form = { name: "blog", origin: "https://other.example.com", days: "1" };
  const [stranger, { open: invited }, olive] = [visitor(origin), await guest(), await owner()];
  const stored = () => Promise.all(["project", "token", "invitation", "owner"].map((kind) => registry.list(kind)));
  const before = await stored();
  for (const action of actions) {
    expect((await stranger(`/projects${action}`, form)).status).toBe(401);
    expect((await invited(`/projects${action}`, form)).status).toBe(403);
    expect((await olive(`/projects${action}`, form, { "sec-fetch-site": "same-site" })).status).toBe(403);
  }
  expect([(await invited("/projects")).status, (await invited("/projects/shop")).status]).toEqual([403, 403]);
  expect(await stored()).toEqual(before);
});

it("adds a project from pasted addresses, and keeps what was typed when it refuses", async () => {
  const { registry, owner } = await serveInProcess();
  const open = await owner();
  const pasted = {
    name: " Blog ",
    origin: "https://blog.example.com/post?x=1, http://localhost:*",
    repo: "https://github.com/acme/blog.git",
  };
  expect((await submit(open, "/projects", pasted)).text).toContain("data-project=&quot;blog&quot;");
  await submit(open, "/projects/blog/origins", { origin: "https://*.blog.example.com" });
  await submit(open, "/projects/blog/origins/remove", { id: "http://localhost:*" });
  const blog = {
    id: "blog",
    origins: ["https://blog.example.com", "https://*.blog.example.com"],
    repository: "acme/blog",
  };
  expect(await registry.get("project", "blog")).toEqual(blog);

  const refused = await open("/projects", { name: "docs", origin: 'https://*.vercel.app "><b>' });
  expect(refused).toMatchObject({ status: 400, text: expect.stringContaining("anybody can publish") });
  expect(refused.text).toContain('value="https://*.vercel.app &quot;&gt;&lt;b&gt;"');
  expect((await open("/projects", { name: "blog", repo: "acme/other" })).text).toContain("left as it is");
  expect(await registry.list("project")).toMatchObject([blog, { id: "shop" }]);
});

it("saves only the setting that a stale tab changed, and takes an origin without its scheme", async () => {
  const { registry, owner } = await serveInProcess({}, { repo: "acme/shop" });
  const open = await owner();
  const shown = { repo: "acme/shop", repoWas: "acme/shop", quotaMb: "", quotaMbWas: "" };
  await open("/projects/shop/settings", { ...shown, repo: "acme/new" });
  await open("/projects/shop/settings", { ...shown, quotaMb: "50" });
  await open("/projects/shop/origins", { origin: "localhost:5173/cart shop.example.org" });
  expect(await registry.get("project", "shop")).toEqual({
    id: "shop",
    origins: ["https://*.shop.example.com", "http://localhost:5173", "https://shop.example.org"],
    repository: "acme/new",
    quotaMb: 50,
  });
});

it("keeps an owner who follows an invitation an owner, and shows them its guests and what waits", async () => {
  const { origin, owner, guest } = await serveInProcess();
  const { link, pass, open: guests } = await guest({ name: "Client" });
  await caller(origin, pass, PREVIEW).comment("feature", "Larger");
  const open = await owner("Olive");
  for (const answer of [await open(link), await open.accept(link, "Test")]) {
    expect(answer).toMatchObject({ status: 200, pass: undefined, text: expect.stringContaining("<bdi>Olive</bdi>") });
  }
  expect((await open("/projects/shop")).text).toContain("Used by <bdi>Client</bdi></span>");
  expect((await open("/")).text).toContain("1 waiting to be sent");
  expect((await guests("/")).text).not.toContain("waiting to be sent");
});

it("counts an approval of the page's commit where the server knows no pull request", async () => {
  const { origin, owner } = await serveInProcess({ MAPLE_REQUIRE_APPROVAL: "true" });
  const call = caller(origin, (await (await owner()).signIn(PREVIEW)).pass, PREVIEW);
  await call("POST", "/approvals?branch=feature", { commit: "abc1234" });
  const reason = async (commit) => (await call("GET", `/gate?branch=feature&commit=${commit}`)).json.verdict.reason;
  expect([await reason("abc1234"), await reason("def5678")]).toEqual(["no-comments", "awaiting-approval"]);
});

it("keeps the links of servers that start together, until one is used", async () => {
  const { origin, registry } = await serveInProcess();
  const start = () => prepareStart(readServeSettings({ DATABASE_URL: "postgres://shared" }), registry, origin);
  const links = [await start(), await start()].map((secret) => ownerLink(origin, secret));
  expect((await visitor(origin).becomeOwner(links[0])).status).toBe(303);
  expect((await visitor(origin).becomeOwner(links[1])).status).toBe(403);
});

it("shows a new token and invitation once, and revokes them", async () => {
  const { origin, owner, addProject } = await serveInProcess();
  await addProject("blog");
  const open = await owner();
  const page = await submit(open, "/projects/shop/tokens", { name: "Cloud agent" });
  const token = secretIn(page, "token");
  expect(page.text).toContain(`MAPLE_TOKEN=${token}`);
  expect(secretIn(await open("/projects/shop"), "token")).toBeUndefined();
  const invitation = secretIn(
    await submit(open, "/projects/shop/invitations", { days: "3", page: PREVIEW }),
    "invitation",
  );
  const { pass } = await visitor(origin).accept(`${origin}/sign-in?invitation=${invitation}`);

  const statuses = () =>
    Promise.all([token, pass].map(async (each) => (await caller(origin, each)("GET", "/me")).status));
  async function revokeIn(project) {
    for (const [kind, secret] of [
      ["tokens", token],
      ["invitations", invitation],
    ]) {
      const id = secret.split("_")[2].slice(0, 12);
      expect((await open(`/projects/${project}/${kind}/revoke`, { id })).status).toBe(303);
    }
  }
  await revokeIn("blog");
  expect(await statuses()).toEqual([200, 200]);
  await revokeIn("shop");
  await revokeIn("shop");
  expect(await statuses()).toEqual([401, 401]);
});

it("lets an owner add another, and ends a removed owner's passes and links", async () => {
  const { origin, registry, owner } = await serveInProcess();
  const first = await owner("First");
  const linkFrom = async (open) => ownerLink(origin, secretIn(await submit(open, "/projects/_owners"), "owner"));
  const second = visitor(origin);
  await second.becomeOwner(await linkFrom(first), "Second");
  const { pass } = await second.signIn(PREVIEW);
  const spare = await linkFrom(second);

  const { id } = (await listOwners(registry)).find(({ name }) => name === "Second");
  await first("/projects/_owners/remove", { id });
  expect((await second("/projects")).status).toBe(401);
  expect((await caller(origin, pass)("GET", "/me")).status).toBe(401);
  expect((await visitor(origin).becomeOwner(spare)).status).toBe(403);
  expect((await first("/projects")).status).toBe(200);
});

it("lets a member invite to their page and its branch alone, without the secrets in its address", async () => {
  const { origin, owner, guest, token } = await serveInProcess();
  const signedInAs = async (name) => caller(origin, (await (await owner(name)).signIn(PREVIEW)).pass, PREVIEW);
  const member = await signedInAs("Olive");
  const inviteBy = (call, page = PREVIEW) => call("POST", "/invitations?branch=feature", { page });
  const { json } = await inviteBy(member, `${PREVIEW}/cart?step=2&access_token=Zk93nA8sLq01xYb7&maple-comment=c#/pay`);
  const { location, pass } = await visitor(origin).accept(json.link);
  expect(location.split("&maple-")[0]).toBe(`${PREVIEW}/cart?step=2#/pay`);
  const invited = caller(origin, pass, PREVIEW);
  const read = async (branch) => (await invited("GET", `/comments?branch=${branch}`)).status;
  expect([await read("feature"), await read("other")]).toEqual([200, 403]);

  expect((await inviteBy(member, "https://other.shop.example.com/")).status).toBe(400);
  expect((await inviteBy(caller(origin, (await guest()).pass, PREVIEW))).status).toBe(403);
  expect((await inviteBy(caller(origin, token))).status).toBe(403);
  expect((await (await signedInAs("Other"))("DELETE", `/invitations/${json.id}`)).status).toBe(403);
  await member("DELETE", `/invitations/${json.id}`);
  expect(await read("feature")).toBe(401);
});
