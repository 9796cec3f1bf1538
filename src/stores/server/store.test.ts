import { expect, it, onTestFinished } from "vitest";
import { serveInProcess } from "../../../e2e/serve/in-process.ts";
import { listen } from "../../../e2e/support/listen.ts";
import { storeContract } from "../contract.test-suite.ts";
import { serverClient } from "./client.ts";
import { serverStore } from "./store.ts";

const storeAt = (origin, token = "token") => serverStore(serverClient(`${origin}/api/maple`, token));

storeContract(
  async () => {
    const { origin, token } = await serveInProcess();
    return storeAt(origin, token);
  },
  { isByToken: true },
);

it("names MAPLE_TOKEN, and never the token, when it is wrong, a reviewer's or malformed", async () => {
  const { origin, token, guest } = await serveInProcess();
  for (const bad of [`${token.slice(0, -2)}!!`, (await guest()).pass, "sécret token"]) {
    const error = await (async () => storeAt(origin, bad).read("feature"))().catch((error) => error);
    expect(error.message).toMatch(/^MAPLE_TOKEN cannot be used/);
    expect(error.message).not.toContain(bad);
  }
});

it.each([
  ["a page", () => new Response("<!doctype html>")],
  ["other JSON", () => Response.json({})],
  ["a 404", () => new Response("Not found", { status: 404 })],
  ["a redirect", () => new Response(null, { status: 307, headers: { location: "/elsewhere" } })],
])("names MAPLE_URL, and gives no empty review, when it answers with %s", async (_what, answer) => {
  await expect(storeAt(await listen(answer)).read("feature")).rejects.toThrow("MAPLE_URL");
});

it("sends no token over plain http to another machine", () => {
  expect(() => storeAt("http://maple.example.com")).toThrow("plain http");
});

it("tries again when a proxy has no server for a moment", async () => {
  const review = { comments: [], approvals: [], hints: ["Second try"] };
  const answers = [new Response("Bad gateway", { status: 502 }), Response.json(review)];
  expect(await storeAt(await listen(() => answers.shift())).read("feature")).toEqual(review);
});

it("tells a watcher again after each new connection", async () => {
  const origin = await listen(() => new Response("event: ready\ndata: {}\n\n"));
  let calls = 0;
  onTestFinished(storeAt(origin).watch("feature", () => calls++));
  await expect.poll(() => calls).toBeGreaterThan(1);
});

it("has an empty board on a server that keeps none, and does not keep asking", async () => {
  let requests = 0;
  const origin = await listen(() => {
    requests++;
    return Response.json({ error: "not_found", reason: "No such path." }, { status: 404 });
  });
  const { agents } = storeAt(origin);
  const presence = { id: "a", agent: "a", name: "A", listening: true, claims: [] };
  expect([await agents.post("feature", presence), await agents.list("feature")]).toEqual([[], []]);
  await agents.remove("feature", "a");
  expect(requests).toBe(1);
});
