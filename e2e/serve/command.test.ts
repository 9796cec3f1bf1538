import { request } from "node:http";
import { expect, it } from "vitest";
import { connectAgent, runBin } from "../support/bins.ts";
import { tempDir, tempRepo } from "../support/repo.ts";
import { caller, png, startTeamServer, visitor } from "./team-server.ts";

const LOCAL = "http://localhost:5173";

it("starts with no configuration, prints a way in, and serves the tools, the hook and the CLI", async () => {
  const server = await startTeamServer();
  const [link] = await server.printed(/http:\S+link=\S+/);
  const open = visitor(server.origin);
  expect((await open.becomeOwner(link)).location).toBe("/projects");
  const owner = caller(server.origin, (await open.signIn(LOCAL)).pass, LOCAL);
  const { id } = await owner.comment("feature", "Too tight", { picture: png() });

  const { dir: cwd, head } = tempRepo();
  const token = await server.admin("token", "add", "default", "--name", "Build agent");
  const env = server.agentEnv(token);
  const hook = async (variables) => runBin("maple-stop-hook", [], { cwd, env: variables, input: "{}" });
  expect(JSON.parse((await hook(env)).stdout)).toMatchObject({
    decision: "block",
    reason: expect.stringContaining(id),
  });

  const { call } = await connectAgent({ cwd, env });
  const { json: news } = await call("wait_for_comments");
  expect(news.comments).toMatchObject([{ id, author: { name: "Server Owner" } }]);
  const { images } = await call("get_comment_context", { id });
  expect(images[0].data).toBe(png().toString("base64"));
  await call("reply_to_comment", { id, body: "How much?", needsAnswer: true });
  const waiting = call("wait_for_comments", { cursor: news.cursor });
  await owner("POST", `/comments/${id}/replies`, { body: "Twice" });
  expect((await waiting).json.comments[0].replies).toMatchObject([
    { author: { name: "Build agent", agent: true } },
    { body: "Twice" },
  ]);
  expect((await call("resolve_comment", { id, sha: "HEAD" })).json).toMatchObject({
    status: "resolved",
    resolution: { sha: head },
  });
  // The project's files are the file store's own, so beside the server no token is needed.
  const local = await runBin("maple", ["list", "--branch", "feature", "--json"], { cwd: server.cwd });
  expect(JSON.parse(local.stdout)).toMatchObject([{ id, status: "resolved" }]);

  const [listed] = JSON.parse(await server.admin("token", "list", "--json"));
  expect(listed).toEqual({
    id: expect.any(String),
    createdAt: expect.any(String),
    project: "default",
    name: "Build agent",
  });
  await server.admin("token", "revoke", listed.id);
  expect((await call("list_comments")).error).toContain("MAPLE_TOKEN");
  expect(await hook(env)).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("MAPLE_TOKEN") });

  await owner("GET", `/media/${token}`);
  await server.printed(/media\/\[secret\]/);
  expect(server.logged()).toContainEqual(
    expect.objectContaining({ method: "POST", path: "/api/maple/comments", status: 201, project: "default" }),
  );
  expect(server.output.stderr).not.toMatch(/maple_(owner|token|pass|session|invitation)_/);
});

it("finishes a write that has begun before it stops, and ends its streams", async () => {
  const { origin, child, exited, printed, admin } = await startTeamServer();
  const headers = {
    authorization: `Bearer ${await admin("token", "add", "default")}`,
    "content-type": "application/json",
  };
  const events = await fetch(`${origin}/api/maple/events?branch=feature`, { headers });
  const write = request(`${origin}/api/maple/comments`, {
    method: "POST",
    headers: { ...headers, expect: "100-continue" },
  });
  const answered = new Promise((resolve) => write.on("response", (response) => resolve(response.resume().statusCode)));
  await new Promise((resolve) => write.on("continue", resolve));
  child.kill("SIGTERM");
  await printed(/"stopping"/);
  await events.text().catch(() => {});
  write.end(JSON.stringify({ branch: "feature", body: "Last words" }));
  expect(await answered).toBe(201);
  expect(await exited).toMatchObject({ code: 0, stderr: expect.stringContaining('"stopped"') });
});

it.each([
  [["--listen", "web"], {}, '--listen is "web"'],
  [[], { MAPLE_URL: "http://maple.example.com" }, "MAPLE_URL must be"],
  [[], { MAPLE_GATE_APP_ID: "1" }, "MAPLE_GATE_PRIVATE_KEY is not set"],
  [["token", "add", "shop"], {}, 'There is no project "shop"'],
])("refuses %j with %j", async (args, env, message) => {
  const result = await runBin("maple", ["serve", ...args], { cwd: tempDir(), env });
  expect(result).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining(message) });
});
