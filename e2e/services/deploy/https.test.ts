import { expect, it } from "vitest";
import { freePort } from "../../../scripts/free-port.js";
import { html, overlayOf } from "../../overlay/site.ts";
import { connectOverHttp } from "../../serve/http-agent.ts";
import { caller, startTeamServer } from "../../serve/team-server.ts";
import { useBrowser } from "../../support/browser.ts";
import { listen } from "../../support/listen.ts";
import { clusterForFile } from "../postgres-cluster.ts";
import { startCaddy } from "./caddy.ts";
import { environmentOf } from "./compose.ts";

const cluster = clusterForFile();
const newPage = useBrowser(["--test-third-party-cookie-phaseout"]);
const hostOf = (origin) => new URL(origin).host;

/** The server and a static preview of its project "shop", on two sites, both behind Caddy. */
async function deploy() {
  const port = await freePort();
  const settings = { MAPLE_DOMAIN: `maple.team.test:${port}`, POSTGRES_PASSWORD: "unused" };
  const env = { ...environmentOf("maple", settings), DATABASE_URL: await cluster.createDatabase() };
  const server = await startTeamServer({ env });
  const origin = env.MAPLE_URL;
  const preview = `https://feature.shop.test:${port}`;
  const script = `<script src="${origin}/api/maple/overlay.js" data-project="shop" data-branch="feature"></script>`;
  const page = html("<h1>Checkout</h1><button>Pay now</button>", script);
  const files = await listen(() => new Response(page, { headers: { "content-type": "text/html" } }));
  const fetchFrom = await startCaddy({
    env: environmentOf("caddy", settings),
    upstream: hostOf(server.origin),
    sites: { [hostOf(preview)]: hostOf(files) },
  });
  const token = await server.addProject("shop", "--origin", preview);
  return { server, origin, preview, token, fetchFrom };
}

it("signs in, takes a picture and shows a resolve live, on a preview at another https site", async () => {
  const { server, origin, preview, token } = await deploy();
  const guest = await newPage({ ignoreHTTPSErrors: true });
  const ui = overlayOf(guest);
  const stream = guest.waitForResponse(
    (answer) => answer.url().startsWith(`${origin}/api/maple/events`) && answer.ok(),
  );
  await guest.goto(await server.admin("invitation", "add", "shop", "--page", preview));
  await guest.getByLabel("Your name").fill("Client Reviewer");
  await guest.getByRole("button", { name: "Start reviewing" }).click();
  await ui.comment(guest.getByRole("button", { name: "Pay now" }), "Make this green");
  expect(guest.url()).toBe(`${preview}/`);
  await stream;

  const agent = caller(server.origin, token);
  const comments = async () => (await agent("GET", "/comments?branch=feature")).json.comments;
  await expect.poll(comments).toMatchObject([{ body: "Make this green", attachments: [{ source: "capture" }] }]);
  await agent("PATCH", `/comments/${(await comments())[0].id}`, { status: "resolved" });
  await ui.root.getByRole("button", { name: /^Comment 1, Resolved/ }).waitFor();

  await agent("PATCH", `/comments/${(await comments())[0].id}`, { status: "open" });
  const owner = await newPage({ ignoreHTTPSErrors: true });
  await owner.goto(/https:\S+/.exec(await server.admin("owner"))[0]);
  await owner.getByLabel("Your name").fill("Olive Owner");
  await owner.keyboard.press("Enter");
  await owner.waitForURL(`${origin}/projects`);
  await owner.goto(origin);
  await owner.getByRole("link", { name: /feature.*1 open/ }).click();
  await owner.getByRole("link", { name: /^#1 Make this green/ }).click();
  const picture = owner.getByRole("img", { name: /What the reviewer saw/ }).first();
  await expect.poll(() => picture.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);

  for (const page of [guest, owner]) {
    expect(await page.context().cookies()).toMatchObject([
      { name: "__Host-maple-session", domain: "maple.team.test", secure: true, httpOnly: true },
    ]);
  }
});

it("passes on each event while the stream stays open", async () => {
  const { server, origin, token, fetchFrom } = await deploy();
  const headers = { authorization: `Bearer ${token}`, "accept-encoding": "gzip" };
  const { body } = await fetchFrom()(`${origin}/api/maple/events?branch=feature`, { headers });
  const events = body.pipeThrough(new TextDecoderStream()).getReader();
  await events.read();
  await caller(server.origin, token).comment("feature", "Now");
  expect(await events.read()).toEqual({ done: false, value: expect.stringContaining("data:") });
  await events.cancel();
});

it("limits each stranger by their own address, whatever their X-Forwarded-For says", async () => {
  const { origin, fetchFrom } = await deploy();
  let asked = 0;
  async function ask(from) {
    const headers = { "x-forwarded-for": `203.0.113.${++asked % 250}` };
    const answer = await fetchFrom(from)(`${origin}/api/maple/comments?branch=feature`, { headers });
    await answer.arrayBuffer();
    return answer.status;
  }
  const askOften = (from, length) => Promise.all(Array.from({ length }, () => ask(from)));
  expect(await askOften("127.0.0.2", 150)).toContain(429);
  expect(await askOften("127.0.0.3", 40)).toEqual(Array(40).fill(401));
});

it("holds a request while the server restarts", async () => {
  const { server, origin, fetchFrom } = await deploy();
  server.child.kill();
  await server.exited;
  const answer = fetchFrom()(`${origin}/health`);
  await startTeamServer({ env: server.env, port: new URL(server.origin).port });
  expect((await answer).status).toBe(200);
});

it("carries an agent's wait, and ends it on the server when the agent goes", async () => {
  const { server, origin, token, fetchFrom } = await deploy();
  const member = caller(server.origin, token);
  const state = async () => (await member("GET", "/comments?branch=feature")).json.agents.state;
  const { call, client } = await connectOverHttp(origin, token, { query: "branch=feature", send: fetchFrom() });
  const waiting = call("wait_for_comments");
  await expect.poll(state).toBe("listening");
  const { id } = await member.comment("feature", "Too tight");
  expect((await waiting).json.comments).toMatchObject([{ id }]);

  const present = async () => (await member("GET", "/store/agents?branch=quiet")).json.agents;
  call("wait_for_comments", { branch: "quiet", timeoutMs: 55_000 }).catch(() => {});
  await expect.poll(present).toHaveLength(1);
  await client.close();
  await expect.poll(present).toEqual([]);
});
