import { readdirSync, readFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { expect, it } from "vitest";
import { accessRules } from "./access-suite.ts";
import { serveInProcess } from "./in-process.ts";
import { caller, PREVIEW, visitor } from "./team-server.ts";

accessRules(() => ({}));

it("hands a pass only to a project's origin, and keeps the page's own fragment", async () => {
  const { guest } = await serveInProcess();
  const { open } = await guest();
  const { location, pass } = await open.signIn("https://next.shop.example.com/a?b=1#/orders&maple-session=planted");
  expect(location).toBe(`https://next.shop.example.com/a?b=1#/orders&maple-session=${pass}`);
  for (const page of [
    "https://evil.example.com/",
    `${PREVIEW}@evil.example.com/`,
    `${PREVIEW}.evil.example.com/`,
    `blob:${PREVIEW}/x`,
    "javascript:alert(1)",
    "//evil.example.com",
    "",
  ]) {
    expect(await open.signIn(page), page).toMatchObject({ status: 403, location: null });
  }
});

it("asks which project is meant when two share an origin", async () => {
  const { origin, guest, addProject, invitation } = await serveInProcess();
  const blog = caller(origin, await addProject("blog", { origin: [PREVIEW] }));
  await blog.comment("feature", "On the blog");
  const { open } = await guest();
  await open.accept((await invitation("blog")).link);
  const choice = /href="([^"]+project=blog)"/.exec((await open.signIn(PREVIEW)).text)[1].replace("&amp;", "&");
  const { json } = await caller(origin, (await open(choice)).pass, PREVIEW)("GET", "/comments?branch=feature");
  expect(json.comments).toMatchObject([{ body: "On the blog" }]);
});

it("wants a name, and a form from its own page", async () => {
  const { origin, invitation } = await serveInProcess();
  const { link } = await invitation();
  for (const name of ["", " \u200b ", "x".repeat(61)]) {
    expect(await visitor(origin).accept(link, name)).toMatchObject({ status: 400, setCookie: null });
  }
  for (const sent of [{ origin: PREVIEW }, { "sec-fetch-site": "same-site" }]) {
    expect(await visitor(origin, sent).accept(link)).toMatchObject({ status: 403, setCookie: null });
  }
});

it("does not let a guest edit the comment of another with the same name", async () => {
  const { origin, guest } = await serveInProcess();
  const [first, second] = [caller(origin, (await guest()).pass), caller(origin, (await guest()).pass)];
  const { id } = await first.comment("feature", "Mine");
  expect((await second("PATCH", `/comments/${id}`, { body: "Mine now" })).status).toBe(403);
});

it("answers to its public address, with a cookie for that host alone, and to no other Host", async () => {
  const { origin, invitation } = await serveInProcess({ MAPLE_URL: "https://maple.example.com/api/maple" });
  const statusAs = (host, path) =>
    new Promise((resolve) =>
      get(origin + path, { headers: { host }, agent: false }, (answer) => resolve(answer.resume().statusCode)),
    );
  expect(await statusAs("maple.example.com", "/sign-in")).toBe(200);
  for (const path of ["/sign-in", "/api/maple/me"]) expect(await statusAs("evil.example.com", path)).toBe(403);
  expect(await statusAs("10.1.2.3:6275", "/health")).toBe(200);
  expect((await caller(origin)("GET", "/me")).json.signIn).toBe("https://maple.example.com/sign-in");
  const open = visitor(origin, { origin: "https://maple.example.com" });
  expect((await open.accept((await invitation()).link)).setCookie).toMatch(/^__Host-.*HttpOnly; Secure; SameSite=Lax/);
  expect((await open("/")).status).toBe(200);
});

it("counts strangers behind a proxy by the address that the proxy saw", async () => {
  const call = caller((await serveInProcess()).origin);
  const from = async (hops) => (await call("GET", "/me", undefined, { "x-forwarded-for": hops })).status;
  let sent = 0;
  while (sent < 500 && (await from(`198.51.100.${sent % 250}, 203.0.113.1, 10.0.0.2`)) !== 429) sent++;
  expect(sent).toBeLessThan(500);
  expect(await from("203.0.113.2, 10.0.0.2")).toBe(401);
});

it("stores and logs no secret", async () => {
  const { origin, cwd, guest, token, logged } = await serveInProcess();
  const { link, pass, open } = await guest();
  await open(link);
  await caller(origin, token).comment("feature", "Hello");
  const files = readdirSync(cwd, { recursive: true }).filter((file) => file.endsWith(".json"));
  const kept = files.map((file) => readFileSync(join(cwd, file), "utf8")).join() + JSON.stringify(logged);
  expect(kept).toContain("Guest Reviewer");
  for (const secret of [link, pass, token]) expect(kept).not.toContain(secret.slice(-43));
  expect(kept).not.toContain("maple_session_");
});
