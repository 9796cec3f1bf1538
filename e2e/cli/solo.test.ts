import { request } from "node:http";
import { expect, it } from "vitest";
import { connectAgent, runBin, startBin } from "../support/bins.ts";
import { tempRepo } from "../support/repo.ts";

// Only ever an Origin header: nothing is fetched from it.
const PREVIEW = "https://preview.example.test";

function pairOf(link) {
  const [, token, bridge] = /maple-solo=([\w-]+)&maple-bridge=([^&]+)$/.exec(link);
  const route = `${decodeURIComponent(bridge)}/api/maple`;
  const post = (headers) =>
    fetch(`${route}/comments`, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body: JSON.stringify({ body: "Too small.", anchor: { selector: "button" } }),
    });
  return { token, route, post, headers: { origin: PREVIEW, "x-maple-solo": token } };
}

it("brings a comment from the paired preview to the waiting agent", async () => {
  const { call } = await connectAgent({ cwd: tempRepo().dir });
  const { link, bridge } = (await call("start_solo", { previewUrl: `${PREVIEW}/orders?page=2#/open` })).json;
  const { token, post, headers } = pairOf(link);
  expect(bridge).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  expect(link).toBe(`${PREVIEW}/orders?page=2#/open&maple-solo=${token}&maple-bridge=${encodeURIComponent(bridge)}`);
  expect(Buffer.from(token, "base64url")).toHaveLength(32);

  const waiting = call("wait_for_comments");
  const posted = await post(headers);
  expect([posted.status, posted.headers.get("access-control-allow-origin")]).toEqual([201, PREVIEW]);
  expect((await waiting).json.comments).toMatchObject([{ branch: "feature", body: "Too small." }]);

  expect((await call("start_solo", { previewUrl: link })).json).toEqual({ link, bridge });
  const other = (await call("start_solo", { previewUrl: "https://other.example.test" })).json;
  expect(other.bridge).not.toBe(bridge);
  expect(other.link).not.toContain(token);
});

it("refuses a wrong token, Origin or Host, and answers CORS for the preview alone", async () => {
  const { dir } = tempRepo();
  const [link] = await startBin("maple", ["solo", PREVIEW], { cwd: dir }).printed(/https:\S+(?=\n)/);
  const { token, route, post, headers } = pairOf(link);
  expect((await post({ origin: PREVIEW })).status).toBe(401);
  expect((await post({ ...headers, "x-maple-solo": "é".repeat(token.length) })).status).toBe(401);
  expect((await post({ "x-maple-solo": token })).status).toBe(403);
  expect((await post({ ...headers, origin: "https://other.example.test" })).status).toBe(403);
  const rebound = await new Promise((resolve) => {
    request(`${route}/comments`, { headers: { ...headers, host: "other.example.test" } }, resolve).end();
  });
  expect(rebound.resume().statusCode).toBe(403);

  const preflight = async (origin) =>
    (await fetch(`${route}/comments`, { method: "OPTIONS", headers: { origin } })).headers.get(
      "access-control-allow-origin",
    );
  expect([await preflight(PREVIEW), await preflight("https://other.example.test")]).toEqual([PREVIEW, null]);
  expect((await (await fetch(`${route}/comments`, { headers })).json()).comments).toEqual([]);
});

it("needs the file store and a web address", async () => {
  const cwd = tempRepo().dir;
  const env = { MAPLE_STORE: "server", MAPLE_URL: "http://127.0.0.1:1/api/maple", MAPLE_TOKEN: "t" };
  expect((await runBin("maple", ["solo", PREVIEW], { cwd, env })).stderr).toContain("MAPLE_STORE=file");
  expect((await runBin("maple", ["solo", "localhost:3000"], { cwd })).stderr).toContain("not an http(s) address");
});
